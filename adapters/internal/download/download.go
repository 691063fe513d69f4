// Package download fetches the files that users attach to messages.
package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"time"
)

const timeout = 20 * time.Second

// ErrNotFound means that the server has nothing at the address.
var ErrNotFound = errors.New("asking for a file: HTTP 404")

// Get reads at most limit+1 bytes from address, so that the caller can tell a file that is too long.
// It follows no redirect. Its errors leave out the address, which may hold a token or a signature.
func Get(ctx context.Context, transport http.RoundTripper, address string, limit int64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("the file has no valid address")
	}
	client := http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		err = withAddress.Err
	}
	if err != nil {
		return nil, fmt.Errorf("asking for a file: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, ErrNotFound
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("asking for a file: HTTP %d", response.StatusCode)
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, min(limit, math.MaxInt64-1)+1))
	if err != nil {
		return nil, fmt.Errorf("reading a file: %w", err)
	}
	return content, nil
}
