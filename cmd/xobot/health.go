package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// healthCommand is the health check of an image that holds no other program.
type healthCommand struct{ monitoring }

// healthTimeout is more than the 3 s after which the bot itself says that it is stuck.
const healthTimeout = 5 * time.Second

func (h *healthCommand) Run(ctx context.Context) error {
	if h.HTTP == "" {
		return errors.New("there is no address to ask: set XOBOT_HTTP, for the bot and for this command")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+h.HTTP+"/healthz", nil)
	if err != nil {
		return errors.New("XOBOT_HTTP is not an address: set it to one like 127.0.0.1:9090")
	}
	// A transport of its own goes past any HTTP_PROXY.
	client := http.Client{Timeout: healthTimeout, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("the bot does not answer: %w", err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, 4<<10))
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the bot answers %s %s", response.Status, strings.TrimSpace(string(body)))
	}
	fmt.Print(string(body))
	return err
}
