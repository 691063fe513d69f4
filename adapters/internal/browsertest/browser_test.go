package browsertest

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long anything is waited for. Only a failing test takes that long.
const patience = 25 * time.Second

// telegramHost is the one origin that may frame the page. For this browser it is a server of the tests' own.
const telegramHost = "web.telegram.org"

var (
	// scratch is a folder that lasts as long as the tests.
	scratch     string
	stopBrowser = func() {}
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "xobot"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	defer func() { stopBrowser() }()
	m.Run()
}

// need skips the test if looking for something has failed, or fails it when CI is set.
func need(t *testing.T, what string, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("CI needs %s: %v", what, err)
	}
	if err != nil {
		t.Skipf("%s is absent: %v", what, err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var chromiumPath = sync.OnceValues(func() (string, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("none of chromium, chromium-browser and google-chrome is on PATH")
})

// browser gives the context of the one Chromium that all tests share.
var browser = sync.OnceValues(func() (context.Context, error) {
	path, err := chromiumPath()
	if err != nil {
		return nil, err
	}
	host := httptest.NewTLSServer(http.FileServer(http.Dir("testdata")))
	key := sha256.Sum256(host.Certificate().RawSubjectPublicKeyInfo)
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.UserDataDir(filepath.Join(scratch, "profile")), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-audio-output", true),
		// Each window would otherwise start processes for a toolbar that nobody sees, and a spare one for its next page.
		chromedp.Flag("disable-features", "Translate,InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"+
			"WebUIOmniboxFullPopup,WebUIReloadButton,SpareRendererForSitePerProcess"),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules",
			fmt.Sprintf("MAP %s %s, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", telegramHost, host.Listener.Addr())),
		chromedp.Flag("ignore-certificate-errors-spki-list", base64.StdEncoding.EncodeToString(key[:])),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	stopBrowser = func() {
		_ = chromedp.Cancel(ctx)
		release()
		host.Close()
	}
	return ctx, chromedp.Do(ctx)
})

// await returns once done reports true.
func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
