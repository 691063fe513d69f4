package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestHealthFailsUnlessTheBotSaysThatItIsWell(t *testing.T) {
	check := func(address string) error { return (&healthCommand{monitoring{HTTP: address}}).Run(t.Context()) }
	for status, well := range map[int]bool{http.StatusOK: true, http.StatusServiceUnavailable: false} {
		routes := http.NewServeMux()
		routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
		server := httptest.NewServer(routes)
		address := server.Listener.Addr().String()
		// The compose file gives a port alone.
		for _, address := range []string{address, strings.TrimPrefix(address, "127.0.0.1")} {
			if err := check(address); (err == nil) != well {
				t.Errorf("status %d at %s gives %v", status, address, err)
			}
		}
		server.Close()
	}
	if err := check(""); err == nil || !strings.Contains(err.Error(), "XOBOT_HTTP") {
		t.Errorf("with no address it gives %v, want the variable named", err)
	}
}
