package faketelegram

import (
	"crypto/x509"
	"net"
	"net/http/httptest"
	"sync/atomic"
)

func (s *Server) listen() {
	s.http = httptest.NewUnstartedServer(handler{s})
	s.http.Listener = listener{s.http.Listener, &s.silences}
	if s.config.HTTP2 {
		s.http.EnableHTTP2 = true
		s.http.StartTLS()
	} else {
		s.http.Start()
	}
}

// Certificate is what a client must trust under Config.HTTP2.
func (s *Server) Certificate() *x509.Certificate { return s.http.Certificate() }

// SilenceConnections has each open connection lose all that is sent either way, and not close. New ones work.
func (s *Server) SilenceConnections() { s.silences.Add(1) }

type listener struct {
	net.Listener
	silences *atomic.Int64
}

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	before := l.silences.Load()
	return &connection{Conn: conn, isSilent: func() bool { return l.silences.Load() > before }}, nil
}

type connection struct {
	net.Conn
	isSilent func() bool
}

func (c *connection) Read(p []byte) (int, error) {
	for {
		n, err := c.Conn.Read(p)
		if !c.isSilent() {
			return n, err
		}
		if err != nil {
			return 0, err
		}
	}
}

func (c *connection) Write(p []byte) (int, error) {
	if c.isSilent() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}
