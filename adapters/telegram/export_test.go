package telegram

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"time"

	"xobot/bot/chat"
)

// SetAdminListTTL changes how long a platform that is not yet running caches a list of admins.
func SetAdminListTTL(p chat.Platform, life time.Duration) { p.(*platform).adminListTTL = life }

// SetLookupWaits changes how long a platform that is not yet running waits for an answer about a
// group, and how long other chats wait with it.
func SetLookupWaits(p chat.Platform, timeout, waitLimit time.Duration) {
	p.(*platform).lookupTimeout, p.(*platform).lookupSharedWait = timeout, waitLimit
}

// SetSlowPoll changes how long a poll may take before it counts as an outage.
func SetSlowPoll(p chat.Platform, limit time.Duration) { p.(*platform).slowPoll = limit }

// SetFetchTimeout changes how long Telegram may take to fetch a picture.
func SetFetchTimeout(p chat.Platform, limit time.Duration) { p.(*platform).fetchTimeout = limit }

// Trust has a platform accept a server's certificate, and makes its waits for a sign of life 20 times shorter.
func Trust(p chat.Platform, certificate *x509.Certificate) {
	transport, roots := p.(*platform).client.http.Transport.(*http.Transport), x509.NewCertPool()
	roots.AddCert(certificate)
	transport.TLSClientConfig = &tls.Config{RootCAs: roots}
	if pings := transport.HTTP2; pings != nil {
		pings.SendPingTimeout /= 20
		pings.PingTimeout /= 20
	}
}

// LookupTimeout is how long the adapter waits for an answer about a group.
const LookupTimeout = lookupTimeout

// StartProbe is Probe without the wait: the channel is closed once it has passed.
func StartProbe(p chat.Platform) <-chan struct{} { return p.(*platform).startProbe() }
