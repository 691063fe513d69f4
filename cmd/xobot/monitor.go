package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// monitoring is a setting of the bot, and of the command that asks how it is.
type monitoring struct {
	HTTP string `env:"XOBOT_HTTP" placeholder:"ADDRESS" help:"Where the bot serves /healthz and /metrics, such as 127.0.0.1:9090."`
}

// serveMonitor serves handler on an address until stop is called. With no address it serves nothing.
func serveMonitor(address string, handler http.Handler, log *slog.Logger) (stop func() error, err error) {
	if address == "" {
		return func() error { return nil }, nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve /healthz and /metrics (%w): set XOBOT_HTTP to a free address, such as 127.0.0.1:9090", err)
	}
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadTimeout: 5 * time.Second, WriteTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 16 << 10,
	}
	log.Info("serving /healthz and /metrics", "address", listener.Addr().String())
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("/healthz and /metrics are no longer served", "error", err)
		}
	}()
	return server.Close, nil
}
