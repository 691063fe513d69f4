package web

import (
	"net/http"
	"net/netip"
	"testing"
	"time"
)

func TestAProxyIsBelievedOnlyFromNearby(t *testing.T) {
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"198.51.100.7:1", []string{"203.0.113.1"}, "198.51.100.7/32"},
		{"[2001:db8::7]:1", []string{"203.0.113.1"}, "2001:db8::/64"},
		{"127.0.0.1:1", nil, "127.0.0.1/32"},
		{"127.0.0.1:1", []string{"203.0.113.9, nonsense"}, "127.0.0.1/32"},
		{"[::1]:1", []string{"203.0.113.9, 203.0.113.1"}, "203.0.113.1/32"},
		{"172.18.0.2:1", []string{"203.0.113.9", "203.0.113.1"}, "203.0.113.1/32"},
		{"[::ffff:10.0.0.2]:1", []string{"::ffff:203.0.113.1"}, "203.0.113.1/32"},
		{"127.0.0.1:1", []string{"203.0.113.1:4711"}, "203.0.113.1/32"},
		{"127.0.0.1:1", []string{"[2001:db8:0:1::5]:4711"}, "2001:db8:0:1::/64"},
	} {
		got := netip.Prefix(clientOf(&http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}))
		if got.String() != c.want {
			t.Errorf("%s with %q is %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}

func clientNumber(n int) client {
	return client(netip.PrefixFrom(netip.AddrFrom4([4]byte{10, byte(n >> 16), byte(n >> 8), byte(n)}), 32))
}

func TestSocketsAreLimitedForEachClientAndInAll(t *testing.T) {
	for _, c := range []struct {
		clients int
		signIn  bool
		want    int
	}{
		{1, false, mostStrangersOfClient}, {1, true, mostSocketsOfClient}, {500, false, mostStrangers}, {500, true, mostSockets},
	} {
		l, opened := newLimits(), 0
		for i := range 2 * mostSockets {
			if by := clientNumber(i % c.clients); l.open(by) {
				if opened++; c.signIn {
					l.add(by, count{strangers: -1})
				}
			}
		}
		if opened != c.want {
			t.Errorf("%+v: %d sockets were opened", c, opened)
		}
	}
}

func TestAttemptsComeBackAndClientsAreForgotten(t *testing.T) {
	l, now, busy := newLimits(), time.Unix(1_800_000_000, 0), clientNumber(0)
	for _, want := range []int{attemptsAtOnce, attemptsASecond} {
		allowed := 0
		for allowed <= want && l.allowAttempt(busy, now) {
			allowed++
		}
		if now = now.Add(time.Second); allowed != want {
			t.Errorf("%d attempts were allowed, want %d", allowed, want)
		}
	}
	l.open(busy)
	for i := range mostClients + 10 {
		l.allowAttempt(clientNumber(i), now)
	}
	if len(l.clients) > mostClients {
		t.Errorf("%d clients are remembered", len(l.clients))
	}
	if l.allowAttempt(busy, now.Add(time.Hour)); len(l.clients) != 1 || l.clients[busy].sockets != 1 {
		t.Errorf("an hour later %d clients are remembered, and the one with a socket has %+v", len(l.clients), l.clients[busy])
	}
}
