package download_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"xobot/adapters/internal/download"
)

func get(ctx context.Context, limit int64, serve http.HandlerFunc) ([]byte, error) {
	server := httptest.NewServer(serve)
	defer server.Close()
	return download.Get(ctx, server.Client().Transport, server.URL+"/secret?signature=secret", limit)
}

func TestOneByteMoreThanTheLimitIsRead(t *testing.T) {
	for limit, want := range map[int64]string{0: "h", 2: "h8i", 4: "h8i9", math.MaxInt64: "h8i9"} {
		got, err := get(t.Context(), limit, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "h8i9") })
		if err != nil || string(got) != want {
			t.Errorf("limit %d: got %q and %v, want %q", limit, got, err, want)
		}
	}
}

func TestAnEndlessFileIsCutOff(t *testing.T) {
	got, err := get(t.Context(), 1000, func(w http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil {
			fmt.Fprint(w, "h8i9")
		}
	})
	if err != nil || len(got) != 1001 {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
}

func TestAStalledDownloadEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := get(ctx, 1000, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "h8")
		w.(http.Flusher).Flush()
		cancel()
		<-r.Context().Done()
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFailuresGiveNoContentAndNoAddress(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a redirect was followed")
	}))
	defer elsewhere.Close()
	for name, serve := range map[string]http.HandlerFunc{
		"expired":    http.NotFound,
		"redirected": http.RedirectHandler(elsewhere.URL, http.StatusFound).ServeHTTP,
		"dropped":    func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"cut short": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "4")
			fmt.Fprint(w, "h8")
		},
	} {
		if got, err := get(t.Context(), 1000, serve); got != nil || err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
	}
}
