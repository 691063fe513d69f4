package outbox

import (
	"crypto/rand"
	"sync"
)

// Gallery keeps the latest pictures that a platform is to fetch for itself, each under a name that cannot be guessed. They are
// in memory alone, since a platform fetches one while it takes the message, and keeps its own copy.
type Gallery struct {
	// Folder, unless nil, gives the URL under which they are served. It is set before the first delivery.
	Folder func() (string, error)

	mu       sync.Mutex
	pictures map[string][]byte
	// names is a ring, in which next is the oldest.
	names [picturesKept]string
	next  int
}

// picturesKept is about 30 MB, and lasts for 18 seconds at the most that Telegram lets a bot edit.
const picturesKept = 512

// publisher gives the function that keeps a picture and gives its URL, or nil if there is no web address.
func (g *Gallery) publisher() func(png []byte) string {
	if g.Folder == nil {
		return nil
	}
	folder, err := g.Folder()
	if err != nil {
		// The board goes as text, and whoever asks for the live board meets the error.
		return nil
	}
	return func(png []byte) string { return folder + g.add(png) }
}

func (g *Gallery) add(png []byte) (name string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.pictures == nil {
		g.pictures = map[string][]byte{}
	}
	name = rand.Text() + ".png"
	delete(g.pictures, g.names[g.next])
	g.pictures[name], g.names[g.next], g.next = png, name, (g.next+1)%picturesKept
	return name
}

// Picture gives the PNG of a name, or nil. Any goroutine may call it.
func (g *Gallery) Picture(name string) []byte {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.pictures[name]
}
