package fakediscord

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	opDispatch  = 0
	opHeartbeat = 1
	opIdentify  = 2
	opResume    = 6
	opReconnect = 7
	opInvalid   = 9
	opHello     = 10
	opAck       = 11

	closeUnknownOp     = 4001
	closeWrongToken    = 4004
	closeWrongShard    = 4010
	closeMoreShards    = 4011
	closeWrongIntent   = 4014
	closeAuthenticated = 4005

	intentGuilds         = 1 << 0
	intentGuildMessages  = 1 << 9
	intentDirectMessages = 1 << 12
	intentContent        = 1 << 15
	// intentsOfMembers are the privileged intents for members and presences, which are never granted.
	intentsOfMembers = 1<<1 | 1<<8

	dailyIdentifies = 1000
	maxPayload      = 4096
	// replayDepth is how many events a session keeps for a resume.
	replayDepth = 1000
)

type gatewayState struct {
	connections map[*connection]bool
	// sessions has the latest of each shard, or nil. Its length is the bot's latest count of shards.
	sessions []*session
	// shards is how many the bot must have, and identified is when each bucket last saw an identify.
	shards     int
	identified map[int]time.Time
	// latest is the shard of the latest event.
	latest int
	// spent counts the day's identifies.
	spent int
}

type session struct {
	id       string
	intents  int
	sequence int
	recent   []object
	// connection is nil while the bot is away, when its events wait in recent.
	connection *connection
	down       bool
}

type connection struct {
	socket    *websocket.Conn
	resumable bool
	session   *session
	silent    bool
	// stalled, if set, answers the handshake.
	stalled func()
	// asked is the last event before the latest request for a heartbeat, and read the last that a heartbeat named.
	asked, read int
}

func (c *connection) send(frame object) {
	// A connection that cannot be written to ends at its next read.
	_ = c.socket.SetWriteDeadline(time.Now().Add(waitLimit))
	_ = c.socket.WriteJSON(frame)
}

// close hangs up, or with a code leaves that to the client, whose reply may yet forfeit the session.
func (c *connection) close(code int) {
	if code != 0 {
		_ = c.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(waitLimit))
	} else {
		c.socket.Close()
	}
	c.silent = true
	if c.session != nil && c.session.connection == c {
		c.session.connection = nil
	}
}

// live is the connections on which the bot gets events.
func (s *Server) live() []*connection {
	var live []*connection
	for _, shard := range s.gateway.sessions {
		if shard != nil && shard.connection != nil {
			live = append(live, shard.connection)
		}
	}
	return live
}

func (s *Server) hangUp(code int) {
	for c := range s.gateway.connections {
		c.close(code)
	}
}

func (s *Server) describeGateway(*call) (any, *Failure) {
	return object{"url": socketURL(s.front), "shards": s.gateway.shards, "session_start_limit": object{
		"total": dailyIdentifies, "remaining": dailyIdentifies - s.gateway.spent, "reset_after": time.Hour.Milliseconds(),
		"max_concurrency": s.config.MaxConcurrency,
	}}, nil
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request, resumable bool) {
	if query := r.URL.Query(); query.Get("encoding") != "json" || (query.Get("v") != "9" && query.Get("v") != "10") {
		s.violate("the gateway was dialled with %q", r.URL.RawQuery)
	}
	var c *connection
	s.update(func() {
		s.stats.Dials++
		if s.faults.down || s.isClosed() {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else if socket, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			c = &connection{socket: socket, resumable: resumable}
			s.gateway.connections[c] = true
			c.send(object{"op": opHello, "d": object{"heartbeat_interval": s.config.HeartbeatInterval.Milliseconds()}})
		}
	})
	for open := c != nil; open; {
		_, frame, err := c.socket.ReadMessage()
		s.update(func() {
			open = err == nil
			if open {
				s.receive(c, frame)
				return
			}
			normal := websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway)
			if at := slices.Index(s.gateway.sessions, c.session); at >= 0 && normal {
				s.gateway.sessions[at] = nil
			}
			c.close(0)
			delete(s.gateway.connections, c)
		})
	}
}

type handshakePayload struct {
	Token     string `json:"token"`
	Intents   int    `json:"intents"`
	SessionID string `json:"session_id"`
	Sequence  int    `json:"seq"`
	// Shard is the shard's number, and their count.
	Shard *[2]int `json:"shard,omitempty"`
}

func (s *Server) receive(c *connection, raw []byte) {
	var frame struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	var hello handshakePayload
	switch err := json.Unmarshal(raw, &frame); {
	case c.silent:
	case err == nil && frame.Op == opHeartbeat:
		_ = json.Unmarshal(frame.Data, &c.read) // It is null before the first event.
		c.send(object{"op": opAck})
		if c.stalled != nil {
			s.stats.EarlyHeartbeats++
		}
	case err != nil, len(raw) > maxPayload, frame.Op != opIdentify && frame.Op != opResume,
		json.Unmarshal(frame.Data, &hello) != nil:
		s.violate("the gateway cannot take %.100s", raw)
		c.close(closeUnknownOp)
	case c.session != nil:
		s.violate("a second handshake on one connection")
		c.close(closeAuthenticated)
	default:
		s.greet(c, frame.Op, hello)
	}
}

func (s *Server) greet(c *connection, op int, hello handshakePayload) {
	if op == opIdentify {
		s.stats.Identifies++
		s.gateway.spent++
		if s.gateway.spent >= dailyIdentifies {
			s.violate("%d identifies in a day reset the token", dailyIdentifies)
			s.faults.revoked = true
		}
	}
	switch {
	case op == opIdentify && s.isTooSoon(hello):
		s.violate("an identify came too soon after another")
		c.send(object{"op": opInvalid, "d": false})
	case !s.takes(hello.Token) && !s.takes("Bot "+hello.Token):
		c.close(closeWrongToken)
	case !s.failHandshake(c, func() { s.answerHandshake(c, op, hello) }):
		s.answerHandshake(c, op, hello)
	}
}

func (s *Server) answerHandshake(c *connection, op int, hello handshakePayload) {
	switch {
	case op == opResume:
		s.resume(c, hello)
	case hello.Intents&intentsOfMembers != 0, hello.Intents&intentContent != 0 && !s.config.ContentIntent:
		c.close(closeWrongIntent)
	default:
		s.admitShard(c, hello)
	}
}

// failHandshake reports whether it failed the handshake as planned.
func (s *Server) failHandshake(c *connection, answer func()) bool {
	if len(s.faults.handshakes) == 0 {
		return false
	}
	planned := s.faults.handshakes[0]
	s.faults.handshakes = s.faults.handshakes[1:]
	switch {
	case planned.CloseCode != 0:
		c.close(planned.CloseCode)
	case planned.Reconnect:
		c.send(object{"op": opReconnect})
	case planned.Invalid:
		c.send(object{"op": opInvalid, "d": false})
	case planned.Stall:
		c.stalled = answer
	default:
		c.silent = true
	}
	return true
}

func (s *Server) identify(c *connection, intents, shard int) {
	c.session = &session{id: s.newID(), intents: intents, connection: c}
	s.gateway.sessions[shard] = c.session
	own := slices.DeleteFunc(slices.Clone(s.guilds), func(g *Guild) bool { return g.removed || s.shardOf(g.ID) != shard })
	guilds := []object{}
	for _, guild := range own {
		guilds = append(guilds, object{"id": guild.ID, "unavailable": true})
	}
	c.session.dispatch(0, "READY", object{
		"v": 9, "user": s.bot.wire(), "guilds": guilds, "session_id": c.session.id,
		"resume_gateway_url": socketURL(s.resumes), "application": object{"id": s.bot.ID},
	})
	for _, guild := range own {
		c.session.dispatch(intentGuilds, "GUILD_CREATE", guild.announcement())
	}
}

func (s *Server) resume(c *connection, hello handshakePayload) {
	if !c.resumable {
		s.violate("a session was resumed elsewhere than at its resume_gateway_url")
	}
	var known *session
	for _, shard := range s.gateway.sessions {
		if shard != nil && shard.id == hello.SessionID {
			known = shard
		}
	}
	if known == nil || hello.Sequence > known.sequence || known.sequence-hello.Sequence > len(known.recent) {
		c.send(object{"op": opInvalid, "d": false})
		return
	}
	if known.down {
		c.close(0)
		return
	}
	s.stats.Resumes++
	c.session, known.connection = known, c
	for _, frame := range known.recent[len(known.recent)-(known.sequence-hello.Sequence):] {
		c.send(frame)
	}
	known.dispatch(0, "RESUMED", object{})
}

// dispatch gives an event to the shard of the guild that it names, or else to the first.
func (s *Server) dispatch(intent int, kind string, data any) {
	fields, _ := data.(object)
	guild, named := fields["guild_id"].(string)
	if !named && strings.HasPrefix(kind, "GUILD_") {
		guild, _ = fields["id"].(string)
	}
	s.gateway.sessions[s.shardOf(guild)].dispatch(intent, kind, data)
	s.gateway.latest = s.shardOf(guild)
}

// dispatch does nothing unless there is a session, with the intent.
func (to *session) dispatch(intent int, kind string, data any) {
	if to == nil || to.intents&intent != intent {
		return
	}
	to.sequence++
	frame := object{"op": opDispatch, "s": to.sequence, "t": kind, "d": data}
	to.recent = append(to.recent[max(0, len(to.recent)-replayDepth):], frame)
	if to.connection != nil {
		to.connection.send(frame)
	}
}

// sync returns when a connected bot has read every event so far. It asks for a heartbeat, which a client
// that handles events in order sends only then.
func (s *Server) sync() {
	due := map[*connection]int{}
	s.update(func() {
		for _, c := range s.live() {
			due[c] = c.session.sequence
			if c.asked != due[c] {
				c.asked = due[c]
				c.send(object{"op": opHeartbeat})
			}
		}
	})
	s.await("a heartbeat", func() bool {
		return !slices.ContainsFunc(s.live(), func(c *connection) bool { return c.read < due[c] })
	})
}

// Dispatch sends the bot an event that the users' side has no method for.
func (s *Server) Dispatch(kind string, data json.RawMessage) {
	s.update(func() { s.dispatch(0, kind, data) })
	s.sync()
}

// Redeliver sends the latest typed message or interaction once more.
func (s *Server) Redeliver() {
	s.update(func() {
		var recent []object
		if shard := s.gateway.sessions[s.gateway.latest]; shard != nil {
			recent = shard.recent
		}
		for _, frame := range slices.Backward(recent) {
			data, _ := frame["d"].(object)
			author, _ := data["author"].(object)
			token, isInteraction := data["token"].(string)
			if isInteraction {
				s.interactions[token].repeatable = true
				s.dispatch(0, "INTERACTION_CREATE", data)
				return
			}
			if frame["t"] == "MESSAGE_CREATE" && author["id"] != s.bot.ID {
				s.dispatch(0, "MESSAGE_CREATE", frame["d"])
				return
			}
		}
		s.violate("there is nothing to redeliver")
	})
	s.sync()
}
