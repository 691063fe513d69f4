package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// followLink is "follow FILE ARGUMENT...". It types a file into the program, and while that still runs follows the first link
// that has a line of its own. It prints the link, the page, and the answers to signing in with it twice.
func followLink(ts *testscript.TestScript, _ bool, args []string) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	program := exec.CommandContext(ctx, "xobot", args[1:]...)
	program.Dir, program.Stderr = ts.MkAbs("."), ts.Stderr()
	for _, name := range []string{"PATH", "GORACE", "GOCOVERDIR", "SYSTEMROOT", "XOBOT_WEB"} {
		program.Env = append(program.Env, name+"="+ts.Getenv(name))
	}
	in, err := program.StdinPipe()
	ts.Check(err)
	out, err := program.StdoutPipe()
	ts.Check(err)
	ts.Check(program.Start())
	_, err = io.WriteString(in, ts.ReadFile(args[0]))
	ts.Check(err)

	link := firstLink(ts, out, slices.Contains(args, "--json"))
	_, _ = fmt.Fprintln(ts.Stdout(), link)
	address, token, _ := strings.Cut(link, "#link=")
	fetch := func(method, url, body string) {
		request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
		ts.Check(err)
		response, err := http.DefaultClient.Do(request)
		ts.Check(err)
		defer response.Body.Close()
		content, err := io.ReadAll(response.Body)
		ts.Check(err)
		_, _ = fmt.Fprintf(ts.Stdout(), "%d %s\n", response.StatusCode, content)
	}
	fetch(http.MethodGet, link, "")
	for range 2 {
		fetch(http.MethodPost, address+"sign-in", `{"link":"`+token+`"}`)
	}
	ts.Check(in.Close())
	_, _ = io.Copy(io.Discard, out)
	ts.Check(program.Wait())
}

func firstLink(ts *testscript.TestScript, out io.Reader, isJSON bool) string {
	for lines := bufio.NewScanner(out); lines.Scan(); {
		shown := lines.Text()
		if isJSON {
			var answer struct{ Messages []struct{ Text string } }
			ts.Check(json.Unmarshal(lines.Bytes(), &answer))
			shown = ""
			for _, message := range answer.Messages {
				shown += message.Text + "\n"
			}
		}
		for line := range strings.Lines(shown) {
			if strings.HasPrefix(strings.TrimSpace(line), "http://127.0.0.1:") {
				return strings.TrimSpace(line)
			}
		}
	}
	ts.Fatalf("no link has a line of its own")
	return ""
}
