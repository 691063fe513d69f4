// Package web serves the club pages and the live board: its page, signing in, and a WebSocket for each page that is open. It
// translates and enforces limits, and decides nothing. TLS is the job of a reverse proxy or a tunnel.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"xobot/bot"
)

// Config is what Listen needs.
type Config struct {
	// Address is the host and port to listen on. Port 0 takes any that is free.
	Address string
	// URL is where browsers reach that address, and may have a path. It can be left out if the address is a loopback one.
	URL string
	// Log takes the server's failures. Nil discards them.
	Log *slog.Logger
}

// Server is the live board's listener.
type Server struct {
	listener  net.Listener
	public    *url.URL
	log       *slog.Logger
	http      *http.Server
	limits    *limits
	waits     waits
	clubFiles *clubFiles

	bot *bot.Bot
	// ctx ends when the server is closed, and running counts the goroutines that Close waits for.
	ctx     context.Context
	stop    context.CancelFunc
	mu      sync.Mutex
	running sync.WaitGroup
}

// Listen takes the address, and serves nothing until Serve. An error is one line that tells the operator what to do.
func Listen(config Config) (*Server, error) {
	public, err := config.publicURL()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", config.Address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the live board (%w): set XOBOT_WEB to a free address, such as 127.0.0.1:8080", err)
	}
	s := &Server{
		listener: netutil.LimitListener(listener, mostConnections), log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		public: cmp.Or(public, &url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/"}),
		limits: newLimits(), waits: usualWaits, clubFiles: newClubFiles(),
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.http = &http.Server{
		ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelDebug), BaseContext: func(net.Listener) context.Context { return s.ctx },
		ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 30 * time.Second, MaxHeaderBytes: 16 << 10,
	}
	return s, nil
}

// publicURL gives the URL as a browser would write it, ending in a slash, or nil if the listener's own address will do.
func (c Config) publicURL() (*url.URL, error) {
	host, port, err := net.SplitHostPort(c.Address)
	switch {
	case c.Address == "":
		return nil, errors.New("XOBOT_WEB_URL is set, but XOBOT_WEB is not: set that to the address to listen on, " +
			"such as 127.0.0.1:8080")
	case err != nil || !isPort(port):
		return nil, errors.New("XOBOT_WEB is not a host and port: set it to the address to listen on, such as 127.0.0.1:8080")
	case c.URL == "" && isLoopback(host):
		return nil, nil
	case c.URL == "":
		return nil, errors.New("XOBOT_WEB is set, but XOBOT_WEB_URL is not: set that to the address at which players reach it, " +
			"such as https://xobot.example.org")
	}
	public, err := url.Parse(strings.TrimSpace(c.URL))
	if err != nil || public.Scheme != "http" && public.Scheme != "https" || !plainHost.MatchString(public.Host) ||
		!isPort(cmp.Or(public.Port(), "0")) || !plainPath.MatchString(public.Path) || public.User != nil ||
		strings.ContainsAny(c.URL, "?#%") {
		return nil, errors.New("XOBOT_WEB_URL is not a plain web address: set it to one like https://xobot.example.org, " +
			"in ASCII and with nothing but a port and a path after the host")
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[public.Scheme]
	public.Host = strings.TrimSuffix(strings.ToLower(public.Host), defaultPort)
	public.Path = strings.TrimSuffix(public.Path, "/") + "/"
	return public, nil
}

// The public URL goes into a header, the routes and chat messages, so it is kept to characters that mean nothing in any.
var (
	plainHost = regexp.MustCompile(`^([\w.-]+|\[[0-9a-fA-F:]+\])(:\d+)?$`)
	plainPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*/?$`)
)

// isPort takes only the form in which a browser writes a port into an origin.
func isPort(digits string) bool {
	port, err := strconv.ParseUint(digits, 10, 16)
	return err == nil && strconv.FormatUint(port, 10) == digits
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// URL gives the public address, ending in a slash.
func (s *Server) URL() string { return s.public.String() }

// Serve starts serving a bot's pages, and returns. It may be called once.
func (s *Server) Serve(b *bot.Bot) {
	s.bot, s.http.Handler = b, s.routes()
	s.running.Go(func() {
		if err := s.http.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
			s.log.Error("the live board is no longer served", "error", err)
		}
	})
}

// Close stops listening and closes every socket. Pages connect again by themselves.
func (s *Server) Close() error {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	err := s.http.Close()
	// The listener is closed already, unless it was never served.
	_ = s.listener.Close()
	s.running.Wait()
	return err
}

// spawn runs work on a goroutine that Close waits for, and reports false if the server is closed already.
func (s *Server) spawn(work func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() == nil {
		s.running.Go(work)
	}
	return s.ctx.Err() == nil
}
