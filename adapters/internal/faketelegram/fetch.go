package faketelegram

import (
	"context"
	"io"
	"net/http"
	"net/netip"
	"strings"
)

// Fetch stands for Telegram's fetching of a photo by its URL, where Calls and Fail take a method.
const Fetch = "fetch"

const maxFetchedBytes = 5 << 20

// fetched is what a URL gave. Telegram keeps that for days, and keeps a failure too.
type fetched struct {
	photo []byte
	fault *Fault
}

// fetchPhoto gets the photo that an edit names by its URL, if it does. The server is not locked meanwhile.
func (s *Server) fetchPhoto(r *request) *Fault {
	media, _ := decodeField[inputMedia](r, "media") // A fault is found again when the content is read.
	if !strings.HasPrefix(media.Media, "http") {
		return nil
	}
	unlock := s.read()
	got, cached := s.fetched[media.Media]
	unlock()
	if !cached {
		if got.fault = s.nextFault(Fetch); got.fault == nil {
			got.photo, got.fault = download(r.ctx, media.Media)
		}
		defer s.write()()
		s.fetched[media.Media] = got
	}
	r.fetched = got.photo
	return got.fault
}

// download reaches nothing but loopback addresses, and follows no redirect.
func download(ctx context.Context, address string) ([]byte, *Fault) {
	failed := refuse(http.StatusBadRequest, "failed to get HTTP URL content")
	get, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, violation("invalid file HTTP URL specified")
	}
	if host, err := netip.ParseAddr(get.URL.Hostname()); err != nil || !host.IsLoopback() {
		return nil, failed
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(get)
	if err != nil {
		return nil, failed
	}
	defer response.Body.Close()
	photo, err := io.ReadAll(io.LimitReader(response.Body, maxFetchedBytes+1))
	switch {
	case err != nil || response.StatusCode != http.StatusOK:
		return nil, failed
	case len(photo) > maxFetchedBytes || !strings.HasPrefix(response.Header.Get("Content-Type"), "image/"):
		return nil, refuse(http.StatusBadRequest, "wrong type of the web page content")
	}
	return photo, nil
}
