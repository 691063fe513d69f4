package fakediscord

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"
	"time"
)

// Route is an operation of the REST API, as the OpenAPI description names it.
type Route string

// The routes that the server has. A call to any other is a violation.
const (
	GetApplication  Route = "GET /applications/@me"
	ListGuilds      Route = "GET /users/@me/guilds"
	OpenPrivate     Route = "POST /users/@me/channels"
	GetGuild        Route = "GET /guilds/{guild_id}"
	GetMember       Route = "GET /guilds/{guild_id}/members/{user_id}"
	ListChannels    Route = "GET /guilds/{guild_id}/channels"
	GetChannel      Route = "GET /channels/{channel_id}"
	GetCommands     Route = "GET /applications/{application_id}/commands"
	GetGatewayBot   Route = "GET /gateway/bot"
	PutCommands     Route = "PUT /applications/{application_id}/commands"
	SendMessage     Route = "POST /channels/{channel_id}/messages"
	EditMessage     Route = "PATCH /channels/{channel_id}/messages/{message_id}"
	DeleteMessage   Route = "DELETE /channels/{channel_id}/messages/{message_id}"
	CreateThread    Route = "POST /channels/{channel_id}/threads"
	AddThreadMember Route = "PUT /channels/{channel_id}/thread-members/{user_id}"
	Callback        Route = "POST /interactions/{interaction_id}/{interaction_token}/callback"
	FollowUp        Route = "POST /webhooks/{webhook_id}/{webhook_token}"
	EditOriginal    Route = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original"
	DeleteOriginal  Route = "DELETE /webhooks/{webhook_id}/{webhook_token}/messages/@original"
	EditFollowUp    Route = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	DeleteFollowUp  Route = "DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
)

// endpoint is a route's handler, which runs under the server's lock. A nil result is a 204.
type endpoint struct {
	handle func(*Server, *call) (any, *Failure)
	// open routes need no bot token and are exempt from the global limit.
	open bool
}

func endpoints() map[Route]endpoint {
	return map[Route]endpoint{
		GetApplication:  {handle: (*Server).getApplication},
		ListGuilds:      {handle: (*Server).listGuilds},
		OpenPrivate:     {handle: (*Server).openPrivate},
		GetGuild:        {handle: (*Server).getGuild},
		GetMember:       {handle: (*Server).getMember},
		ListChannels:    {handle: (*Server).listChannels},
		GetChannel:      {handle: (*Server).getChannel},
		GetCommands:     {handle: (*Server).getCommands},
		GetGatewayBot:   {handle: (*Server).describeGateway},
		PutCommands:     {handle: (*Server).putCommands},
		SendMessage:     {handle: (*Server).sendMessage},
		EditMessage:     {handle: (*Server).editMessage},
		DeleteMessage:   {handle: (*Server).deleteMessage},
		CreateThread:    {handle: (*Server).createThread},
		AddThreadMember: {handle: (*Server).addThreadMember},
		Callback:        {handle: (*Server).callback, open: true},
		FollowUp:        {handle: (*Server).followUp, open: true},
		EditOriginal:    {handle: (*Server).editOriginal, open: true},
		DeleteOriginal:  {handle: (*Server).deleteOriginal, open: true},
		EditFollowUp:    {handle: (*Server).editFollowUp, open: true},
		DeleteFollowUp:  {handle: (*Server).deleteFollowUp, open: true},
	}
}

const maxFile = 10 << 20

// call is one request, with its body taken apart.
type call struct {
	*http.Request
	route Route
	now   time.Time
	body  []byte
	// files has the uploads by their number.
	files map[string]File
	// headers go into the response.
	headers http.Header
	// responseLost means that the bot will be told of a failure, whatever happens.
	responseLost bool
}

func (s *Server) restHandler() *http.ServeMux {
	mux := http.NewServeMux()
	for route, e := range endpoints() {
		method, template, _ := strings.Cut(string(route), " ")
		for _, version := range []string{"v9", "v10"} {
			mux.HandleFunc(method+" /api/"+version+template, func(w http.ResponseWriter, r *http.Request) {
				s.serveREST(w, &call{Request: r, route: route, now: s.config.Now(), headers: w.Header()}, e)
			})
		}
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.violate("no such route: %s %s", r.Method, r.URL.Path)
		(&Failure{Status: http.StatusNotFound}).write(w)
	})
	return mux
}

func (s *Server) serveREST(w http.ResponseWriter, c *call, e endpoint) {
	raw, err := io.ReadAll(c.Body)
	if err != nil {
		return // The caller has gone.
	}
	failure := c.parse(raw)
	if failure == nil && s.config.Schema != nil {
		if err := s.config.Schema.check(c); err != nil {
			failure = malformed("%v", err)
		}
	}
	var result any
	s.update(func() {
		s.stats.Calls[c.route]++
		if failure == nil {
			result, failure = s.admit(c, e)
		}
	})
	switch {
	case failure != nil && failure.Hang:
		select {
		case <-c.Context().Done():
		case <-s.lifetime.Done():
		}
		panic(http.ErrAbortHandler)
	case failure != nil:
		if failure.fault != "" {
			s.violate("%s: %s", c.route, failure.fault)
		}
		failure.write(w)
	case result == nil:
		w.WriteHeader(http.StatusNoContent)
	case c.route == CreateThread:
		writeJSON(w, http.StatusCreated, result)
	default:
		writeJSON(w, http.StatusOK, result)
	}
}

func (s *Server) admit(c *call, e endpoint) (any, *Failure) {
	if s.faults.down {
		return nil, &Failure{Status: http.StatusServiceUnavailable, HTML: true}
	}
	if !e.open && !s.takes(c.Header.Get("Authorization")) {
		return nil, &Failure{Status: http.StatusUnauthorized}
	}
	planned := s.faults.next(c.route)
	if planned != nil && !planned.TakesEffect {
		return nil, planned
	}
	if !e.open {
		if failure := s.limits.spend(c); failure != nil {
			s.stats.Throttled++
			return nil, failure
		}
	}
	c.responseLost = planned != nil
	result, failure := e.handle(s, c)
	if failure == nil {
		failure = planned
	}
	return result, failure
}

func (s *Server) takes(credentials string) bool {
	return credentials == "Bot "+Token && !s.faults.revoked
}

func (c *call) parse(raw []byte) *Failure {
	kind, parameters, _ := mime.ParseMediaType(c.Header.Get("Content-Type"))
	switch {
	case !strings.HasPrefix(c.UserAgent(), "DiscordBot ("):
		return malformed("the User-Agent is %q", c.UserAgent())
	case len(raw) == 0 && kind == "", len(raw) > 0 && kind == "application/json":
		c.body = raw
		return nil
	case kind != "multipart/form-data":
		return malformed("%d bytes of type %q", len(raw), kind)
	}
	c.files = map[string]File{}
	for parts := multipart.NewReader(bytes.NewReader(raw), parameters["boundary"]); ; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		if err != nil {
			return malformed("%v", err)
		}
		number, isFile := strings.CutPrefix(strings.TrimSuffix(part.FormName(), "]"), "files[")
		switch {
		case part.FormName() == "payload_json":
			c.body = data
		case !isFile || part.FileName() == "" || len(data) == 0:
			return malformed("the part %q is not a file", part.FormName())
		case len(data) > maxFile:
			return &Failure{Status: http.StatusRequestEntityTooLarge, Code: 40005, fault: "the file is too large"}
		default:
			c.files[number] = File{Name: part.FileName(), Data: data}
		}
	}
}

// decode refuses unknown fields, which Discord ignores, so that a misspelt one is caught.
func decode[T any](body []byte) (T, *Failure) {
	var value T
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		return value, malformed("%v", err)
	}
	return value, nil
}

func malformed(format string, arguments ...any) *Failure {
	return &Failure{Status: http.StatusBadRequest, Code: 50035, fault: fmt.Sprintf(format, arguments...)}
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // Only a caller that has gone makes this fail.
}
