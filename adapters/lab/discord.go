package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"xobot/bot/live"

	"github.com/gorilla/websocket"
)

// discordServer is as much of Discord as games need. It has no limits, checks nothing and keeps no history. Like
// Discord, it tells the bot of the bot's own messages, which cost it time to read.
type discordServer struct {
	guilds int
	show   func(message)
	// ids is the last one given to a message or an interaction.
	ids atomic.Int64
	// connected closes once the bot knows its guilds.
	connected chan struct{}
	once      sync.Once
	// linkTakers has a chan live.Token for each interaction that has asked for a personal link, by its token.
	linkTakers sync.Map

	mu       sync.Mutex
	socket   *websocket.Conn
	sequence int
}

const (
	discordToken = "load"
	discordSelf  = `{"id":"999999999","username":"Xobot","bot":true}`
	// firstGuild is the id of room 0, and of its only channel.
	firstGuild = 1_000_000_000
)

func newDiscord(guilds int, show func(message)) *discordServer {
	s := &discordServer{guilds: guilds, show: show, connected: make(chan struct{})}
	s.ids.Store(1e18)
	return s
}

func (s *discordServer) routes() http.Handler {
	gateway := func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"url":"ws://%s/socket/","shards":1,`+
			`"session_start_limit":{"total":1000,"remaining":1000,"max_concurrency":1}}`, r.Host)
	}
	accept := func(w http.ResponseWriter, r *http.Request) {
		s.takeLink(r)
		w.WriteHeader(http.StatusNoContent)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /api/{version}/gateway", gateway)
	routes.HandleFunc("GET /api/{version}/gateway/bot", gateway)
	routes.HandleFunc("GET /socket/", s.serveGateway)
	routes.HandleFunc("GET /api/{version}/applications/@me", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{}") })
	routes.HandleFunc("PUT /api/{version}/applications/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "[]") })
	routes.HandleFunc("POST /api/{version}/interactions/{id}/{token}/", accept)
	routes.HandleFunc("/api/{version}/webhooks/{id}/{token}/", s.serveFollowUp)
	routes.HandleFunc("/api/{version}/webhooks/{id}/{token}", s.serveFollowUp)
	routes.HandleFunc("POST /api/{version}/channels/{channel}/messages", func(w http.ResponseWriter, r *http.Request) {
		s.serveMessage(w, r, "MESSAGE_CREATE", s.ids.Add(1))
	})
	routes.HandleFunc("PATCH /api/{version}/channels/{channel}/messages/{id}", func(w http.ResponseWriter, r *http.Request) {
		id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64)
		s.serveMessage(w, r, "MESSAGE_UPDATE", id)
	})
	routes.HandleFunc("DELETE /api/{version}/channels/{channel}/messages/{id}", func(w http.ResponseWriter, r *http.Request) {
		s.dispatch("MESSAGE_DELETE",
			fmt.Sprintf(`{"id":%q,"channel_id":%q,"guild_id":%[2]q}`, r.PathValue("id"), r.PathValue("channel")))
		accept(w, r)
	})
	return routes
}

func (s *discordServer) serveFollowUp(w http.ResponseWriter, r *http.Request) {
	s.takeLink(r)
	fmt.Fprintf(w, `{"id":"%d"}`, s.ids.Add(1))
}

var linkInAnswer = regexp.MustCompile(`#link=(\w+)`)

// takeLink reads the answer to an interaction, and passes on the personal link that it was waited for.
func (s *discordServer) takeLink(r *http.Request) {
	answer, _ := io.ReadAll(r.Body)
	if taker, waits := s.linkTakers.Load(r.PathValue("token")); waits && linkInAnswer.Match(answer) {
		s.linkTakers.Delete(r.PathValue("token"))
		taker.(chan live.Token) <- live.Token(linkInAnswer.FindSubmatch(answer)[1])
	}
}

func (s *discordServer) serveMessage(w http.ResponseWriter, r *http.Request, event string, id int64) {
	fields, pictureBytes := readForm(r)
	payload := []byte(fields.Get("payload_json"))
	if len(payload) == 0 {
		payload, _ = io.ReadAll(r.Body)
	}
	var body struct{ Content, Components json.RawMessage }
	if err := json.Unmarshal(payload, &body); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.show(message{id: id, text: string(body.Content), controls: string(body.Components), pictureBytes: pictureBytes})
	echo := fmt.Sprintf(`{"id":"%d","channel_id":%q,"guild_id":%[2]q,"author":%s,"content":%s,"components":%s}`,
		id, r.PathValue("channel"), discordSelf, body.Content, body.Components)
	fmt.Fprint(w, echo)
	s.dispatch(event, echo)
}

func (s *discordServer) serveGateway(w http.ResponseWriter, r *http.Request) {
	const heartbeat, identify = 1, 2
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer socket.Close()
	s.mu.Lock()
	s.socket = socket
	s.mu.Unlock()
	s.send(`{"op":10,"d":{"heartbeat_interval":41250}}`)
	for {
		var frame struct{ Op int }
		if socket.ReadJSON(&frame) != nil {
			return
		}
		switch frame.Op {
		case heartbeat:
			s.send(`{"op":11}`)
		case identify:
			s.greet()
		}
	}
}

func (s *discordServer) greet() {
	guilds := make([]string, s.guilds)
	for room := range guilds {
		guilds[room] = fmt.Sprintf(`{"id":"%d","name":"Server %d","owner_id":"0",`+
			`"roles":[{"id":"%[1]d","name":"@everyone","permissions":"0"}]}`, firstGuild+room, room)
	}
	s.dispatch("READY", fmt.Sprintf(`{"session_id":"load","user":%s,"application":%[1]s,"guilds":[%s]}`,
		discordSelf, strings.Join(guilds, ",")))
	for _, guild := range guilds {
		s.dispatch("GUILD_CREATE", guild)
	}
	s.once.Do(func() { close(s.connected) })
}

// A frame that cannot be written shows as a board that is missing.

func (s *discordServer) send(frame string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.socket.WriteMessage(websocket.TextMessage, []byte(frame))
}

func (s *discordServer) dispatch(event, data string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sequence++
	_ = s.socket.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"op":0,"s":%d,"t":%q,"d":%s}`, s.sequence, event, data))
}

func (s *discordServer) say(room int, from person, text string) {
	var mentioned []string
	text = mentionInText.ReplaceAllStringFunc(text, func(word string) string {
		host := person{2*number(word[1+len(hostName):]) + 1, word[1:]}
		mentioned = append(mentioned, discordUser(host))
		return fmt.Sprintf("<@%d>", host.id)
	})
	s.dispatch("MESSAGE_CREATE", fmt.Sprintf(`{"id":"%d","type":0,"channel_id":"%d","guild_id":"%[2]d",`+
		`"author":%s,"member":{"roles":[]},"content":%q,"mentions":[%s]}`,
		s.ids.Add(1), firstGuild+room, discordUser(from), text, strings.Join(mentioned, ",")))
}

func (*discordServer) isBehind() bool { return false }

func (s *discordServer) press(room int, from person, on board, data string) {
	s.interact(s.ids.Add(1), room, from, on, fmt.Sprintf(`{"component_type":3,"custom_id":"menu","values":[%q]}`, data))
}

func (s *discordServer) tapLiveButton(ctx context.Context, room int, from person, on board) (live.Credentials, error) {
	id, link := s.ids.Add(1), make(chan live.Token, 1)
	s.linkTakers.Store(fmt.Sprint("t", id), link)
	s.interact(id, room, from, on, fmt.Sprintf(`{"component_type":2,"custom_id":"live #%d"}`, on.number))
	select {
	case token := <-link:
		return live.Credentials{Link: token}, nil
	case <-time.After(boardTimeout):
		return live.Credentials{}, fmt.Errorf("%s waited %s in vain for a link", from.name, boardTimeout)
	case <-ctx.Done():
		return live.Credentials{}, context.Cause(ctx)
	}
}

func (s *discordServer) interact(id int64, room int, from person, on board, data string) {
	// The bot tells one state of a message's menus from the next by this.
	edited := time.Unix(int64(on.moves), 0).UTC().Format(time.RFC3339)
	s.dispatch("INTERACTION_CREATE", fmt.Sprintf(`{"id":"%d","token":"t%[1]d","application_id":"999999999","type":3,`+
		`"locale":"en-GB",`+
		`"channel_id":"%d","guild_id":"%[2]d","member":{"user":%s,"roles":[],"permissions":"0"},`+
		`"message":{"id":"%d","edited_timestamp":%q},"data":%s}`,
		id, firstGuild+room, discordUser(from), on.message, edited, data))
}

func discordUser(p person) string { return fmt.Sprintf(`{"id":"%d","username":%q}`, p.id, p.name) }
