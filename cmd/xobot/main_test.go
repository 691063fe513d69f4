package main

import (
	"database/sql"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"xobot": main, "pbrain-xobot": main, "engine": main})
}

// TestProgram runs the real program through the scripts in testdata.
func TestProgram(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true, Setup: refuseAllTokens,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"write": write, "utf16": toUTF16, "sql": execute, "follow": followLink,
		},
	})
}

// refuseAllTokens stands in for both platforms, and writes the last request's path and credentials
// to the file "request".
func refuseAllTokens(env *testscript.Env) error {
	var mu sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if err := os.WriteFile(env.WorkDir+"/request", []byte(r.URL.Path+" "+r.Header.Get("Authorization")+"\n"), 0o600); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusUnauthorized)
		_, _ = w.Write([]byte(`{"ok":false,"error_code":401,"description":"Unauthorized","code":0,"message":"401: Unauthorized"}`))
	}))
	env.Defer(server.Close)
	env.Setenv("XOBOT_DISCORD_API", server.URL)
	env.Setenv("XOBOT_TELEGRAM_API", server.URL)
	env.Setenv("LONG", strings.Repeat("blah ", 20_000))
	env.Setenv("GORACE", "atexit_sleep_ms=0")
	return nil
}

// write is "write FILE TEXT...", where the texts have Go's escapes.
func write(ts *testscript.TestScript, _ bool, args []string) {
	content, err := strconv.Unquote(`"` + strings.Join(args[1:], "") + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o600))
}

// toUTF16 is "utf16 FILE", which saves a file again as Windows PowerShell would.
func toUTF16(ts *testscript.TestScript, _ bool, args []string) {
	content, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ts.ReadFile(args[0]))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o600))
}

// execute is "sql FILE STATEMENT".
func execute(ts *testscript.TestScript, _ bool, args []string) {
	db, err := sql.Open("sqlite", ts.MkAbs(args[0]))
	ts.Check(err)
	defer db.Close()
	_, err = db.Exec(args[1])
	ts.Check(err)
}
