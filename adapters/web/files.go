package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

// page is served as it is written.
//
//go:embed page
var page embed.FS

// mediaTypes does not ask the system, whose registry may call a script plain text.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// file is one of the page's, compressed once.
type file struct {
	mediaType, tag    string
	plain, compressed []byte
}

func newFile(mediaType string, plain []byte, level int) file {
	var compressed bytes.Buffer
	// Writing to memory cannot fail.
	zip, _ := gzip.NewWriterLevel(&compressed, level)
	_, _ = zip.Write(plain)
	_ = zip.Close()
	return file{mediaType, fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(plain)), plain, compressed.Bytes()}
}

// files has each file by its path under the public URL, which for a page has no ".html", and for index.html is "".
var files = sync.OnceValue(func() map[string]file {
	all := map[string]file{}
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(page, "page", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			plain, _ := page.ReadFile(name)
			served := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(name, "page/"), "index.html"), ".html")
			all[served] = newFile(mediaTypes[path.Ext(name)], plain, gzip.BestCompression)
		}
		return nil
	})
	return all
})

// wordFiles has a file for each language's words that has been asked for, by its content.
var wordFiles sync.Map

func wordsFile(words []byte) file {
	known, found := wordFiles.Load(string(words))
	if !found {
		known = newFile("application/json", words, gzip.BestCompression)
		wordFiles.Store(string(words), known)
	}
	return known.(file)
}

// version changes with any file. A page that has outlived a restart compares it, and loads itself again if it is out of date.
var version = sync.OnceValue(func() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files())) {
		hash.Write(files()[name].plain)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
})

func (f file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header, content := w.Header(), f.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content = f.compressed
	}
	if f.mediaType == mediaTypes[".js"] || f.mediaType == mediaTypes[".css"] {
		// These run under the policy of the page that loads them, so one of their own would only add to each first visit.
		header.Del("Content-Security-Policy")
	}
	header.Set("Content-Type", f.mediaType)
	header.Add("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", f.tag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
