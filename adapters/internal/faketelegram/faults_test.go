package faketelegram_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
)

// A call that is served before the end of its body cannot notice that the bot has gone, and may wait for that for ever.
func TestAnUploadThatIsCutOffAfterItsLastPartIsNotServed(t *testing.T) {
	s := fake.Start(t, fake.Config{})
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	_ = parts.Close()

	conn, err := net.Dial("tcp", strings.TrimPrefix(s.URL(), "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprintf(conn, "POST /bot%s/getMe HTTP/1.1\r\nHost: fake\r\nContent-Type: %s\r\nTransfer-Encoding: chunked\r\n\r\n",
		fake.Token, parts.FormDataContentType())
	// The empty chunk that would end the body is left out.
	fmt.Fprintf(conn, "%x\r\n%s\r\n", body.Len(), &body)
	if err := conn.(*net.TCPConn).CloseWrite(); err != nil {
		t.Fatal(err)
	}
	answer, _ := io.ReadAll(conn)
	if !strings.Contains(string(answer), "unreadable form") || s.Calls("getMe") != 0 {
		t.Errorf("%d calls, answered by %s", s.Calls("getMe"), answer)
	}
}

func TestClosingEndsAHangingCall(t *testing.T) {
	s := fake.New(fake.Config{})
	s.Fail("getMe", 1, fake.Fault{Hang: true})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	go func() {
		_ = s.Await(ctx, func() bool { return s.Calls("getMe") == 1 })
		s.Close()
	}()
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, s.URL()+"/bot"+fake.Token+"/getMe", nil)
	answer, err := http.DefaultClient.Do(request)
	if err == nil {
		answer.Body.Close()
		t.Errorf("answered with %s", answer.Status)
	} else if ctx.Err() != nil {
		t.Error("the call hung until the caller gave up")
	}
}
