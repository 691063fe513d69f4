package web

import (
	"compress/gzip"
	"context"
	"hash/maphash"
	"net/http"
	"sync"
	"time"
)

// clubPageTimeout is the longest that a visitor waits for their turn.
const clubPageTimeout = 15 * time.Second

// serveClubPage has a browser ask each time whether its copy is still good, so that nothing outlives being taken off the pages.
func (s *Server) serveClubPage(w http.ResponseWriter, r *http.Request) {
	by := clientOf(r)
	if !s.limits.beginVisit(by, time.Now()) {
		w.Header().Set("Retry-After", "5")
		http.Error(w, "Too many requests from this address.", http.StatusTooManyRequests)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), clubPageTimeout)
	defer cancel()
	html, found, err := s.bot.ClubPage(ctx, r.PathValue("path"), r.URL.Query(), browserLocale(r))
	s.limits.endVisit(by)
	switch {
	case err != nil:
		w.Header().Set("Retry-After", "5")
		http.Error(w, "The club pages are busy. Try again in a moment.", http.StatusServiceUnavailable)
	case !found:
		w.Header().Set("Content-Type", mediaTypes[".html"])
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(html)
	default:
		w.Header().Set("Vary", "Accept-Language")
		s.clubFiles.of(html).ServeHTTP(w, r)
	}
}

// clubFiles has the latest pages by their content, so that one which many are watching is compressed once.
type clubFiles struct {
	seed  maphash.Seed
	mu    sync.Mutex
	known map[uint64]file
}

const mostClubFiles = 64

func newClubFiles() *clubFiles { return &clubFiles{seed: maphash.MakeSeed(), known: map[uint64]file{}} }

func (c *clubFiles) of(html []byte) file {
	key := maphash.Bytes(c.seed, html)
	c.mu.Lock()
	defer c.mu.Unlock()
	f, known := c.known[key]
	if !known {
		if len(c.known) >= mostClubFiles {
			clear(c.known)
		}
		f = newFile(mediaTypes[".html"], html, gzip.BestSpeed)
		c.known[key] = f
	}
	return f
}
