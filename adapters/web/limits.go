package web

import (
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// docs/limits.md states these.
const (
	// mostConnections counts sockets and plain requests alike. Further ones wait to be accepted.
	mostConnections = 12_000
	mostSockets     = 10_000
	// mostSocketsOfClient allows for a club that shares one network.
	mostSocketsOfClient = 200
	// Sockets that have yet to sign in have limits of their own, so that they can crowd out nobody who has.
	mostStrangers, mostStrangersOfClient = 1_000, 20

	// An attempt is a sign-in or a new socket.
	attemptsASecond, attemptsAtOnce = 2, 120
	framesASecond, framesAtOnce     = 5, 40
	// A visit is a request for a club page. These allow for a hall of phones on one network, each following an event.
	visitsASecond, visitsAtOnce = 20, 200
	// mostVisitsOfClient are those that wait for their turn, so that no one client can fill the queue.
	mostVisitsOfClient = 16

	// mostFrameBytes has room for the longest remark.
	mostFrameBytes  = 2 << 10
	mostSignInBytes = 8 << 10

	mostClients = 50_000
)

// waits are a socket's timeouts. Tests change them.
type waits struct {
	// hello is how long a socket has to sign in, and write how long it has to take one message.
	hello, write time.Duration
	// quiet is the silence after which a socket is pinged. It is dropped after twice that.
	quiet time.Duration
}

var usualWaits = waits{hello: 5 * time.Second, write: 5 * time.Second, quiet: 7 * time.Second}

// client is an IPv4 address, or the /64 of an IPv6 one, since one subscriber has all of that.
type client netip.Prefix

// clientOf believes X-Forwarded-For only from a peer on this machine or a private network, and then only its last entry, which
// that proxy has written itself.
func clientOf(r *http.Request) client {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := peer.Addr().Unmap()
	if address.IsLoopback() || address.IsPrivate() {
		forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		last := strings.TrimSpace(forwarded[strings.LastIndex(forwarded, ",")+1:])
		// Some proxies add the client's port.
		if withPort, err := netip.ParseAddrPort(last); err == nil {
			address = withPort.Addr().Unmap()
		} else if named, err := netip.ParseAddr(last); err == nil {
			address = named.Unmap()
		}
	}
	prefix, _ := address.Prefix(min(address.BitLen(), 64))
	return client(prefix)
}

// limits counts what each client, and all together, have open. It is safe for concurrent use.
type limits struct {
	mu      sync.Mutex
	all     count
	clients map[client]*usage
	sweptAt time.Time
}

type count struct{ sockets, strangers int }

type usage struct {
	count
	attempts, visits *rate.Limiter
	// visiting counts the visits that have yet to be answered.
	visiting int
}

func newLimits() *limits { return &limits{clients: map[client]*usage{}} }

func (l *limits) allowAttempt(by client, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sweep(now)
	return l.of(by).attempts.AllowN(now, 1)
}

// beginVisit has a budget of its own, so that reading the club pages keeps nobody from the live board. If it reports true,
// endVisit must follow.
func (l *limits) beginVisit(by client, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sweep(now)
	own := l.of(by)
	if own.visiting >= mostVisitsOfClient || !own.visits.AllowN(now, 1) {
		return false
	}
	own.visiting++
	return true
}

func (l *limits) endVisit(by client) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.of(by).visiting--
}

// sweep forgets idle clients, now and then.
func (l *limits) sweep(now time.Time) {
	if full := len(l.clients) >= mostClients; full || now.Sub(l.sweptAt) >= time.Minute {
		l.sweptAt = now
		maps.DeleteFunc(l.clients, func(_ client, u *usage) bool {
			rested := u.attempts.TokensAt(now) >= attemptsAtOnce && u.visits.TokensAt(now) >= visitsAtOnce
			return u.sockets == 0 && u.visiting == 0 && (full || rested)
		})
	}
}

func (l *limits) of(by client) *usage {
	if l.clients[by] == nil {
		l.clients[by] = &usage{
			attempts: rate.NewLimiter(attemptsASecond, attemptsAtOnce), visits: rate.NewLimiter(visitsASecond, visitsAtOnce),
		}
	}
	return l.clients[by]
}

// open counts a new socket, which is a stranger's until it has signed in. It reports false if there is no room for one.
func (l *limits) open(by client) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	own := l.of(by)
	if l.all.sockets >= mostSockets || l.all.strangers >= mostStrangers ||
		own.sockets >= mostSocketsOfClient || own.strangers >= mostStrangersOfClient {
		return false
	}
	l.addLocked(by, count{sockets: 1, strangers: 1})
	return true
}

// add changes the counts of a client that has a socket open.
func (l *limits) add(by client, change count) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.addLocked(by, change)
}

func (l *limits) addLocked(by client, change count) {
	for _, c := range []*count{&l.all, &l.of(by).count} {
		c.sockets, c.strangers = c.sockets+change.sockets, c.strangers+change.strangers
	}
}
