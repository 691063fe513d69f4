package fakediscord

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

const allButContent = intentGuilds | intentGuildMessages | intentDirectMessages

type event struct {
	Op       int
	Kind     string `json:"t"`
	Data     any    `json:"d"`
	Sequence int    `json:"s"`
}

func (e event) field(name string) string { return fmt.Sprint(descend(e.Data, name)) }

// connect sends a handshake, and gives the events of one kind until the connection ends with op -code.
func (b *rawClient) connect(op int, hello handshakePayload, kind string) <-chan event {
	socket, response, err := websocket.DefaultDialer.Dial(socketURL(b.front)+"/?v=9&encoding=json", nil)
	if err != nil {
		b.t.Fatal(err)
	}
	response.Body.Close()
	b.t.Cleanup(func() { socket.Close() })
	events := make(chan event, 100)
	go func() {
		latest := 0
		for err := socket.WriteJSON(object{"op": op, "d": hello}); err == nil; {
			var e event
			err = socket.ReadJSON(&e)
			latest = max(latest, e.Sequence)
			switch {
			case err != nil:
				if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
					events <- event{Op: -closed.Code}
				}
			case e.Op == opHello, e.Op == opHeartbeat:
				_ = socket.WriteJSON(object{"op": opHeartbeat, "d": latest}) // The next read reports a failure.
			case e.Kind == kind && e.Op != opAck:
				events <- e
			}
		}
	}()
	return events
}

func (b *rawClient) signIn(kind string) <-chan event {
	events := b.connect(opIdentify, handshakePayload{Token: Token, Intents: allButContent}, kind)
	b.call(http.MethodPut, "/applications/"+b.Bot().ID+"/commands", `[{"name":"play","description":"d"}]`)
	b.AwaitBot()
	return events
}

func TestHandshakesAreChecked(t *testing.T) {
	b := newRawClient(t)
	same(t, "wrong token", (<-b.connect(opIdentify, handshakePayload{Token: "other"}, "")).Op, -4004)
	same(t, "content intent", (<-b.connect(opIdentify, handshakePayload{Token: Token, Intents: intentContent}, "")).Op, -4014)
	same(t, "unknown session", (<-b.connect(opResume, handshakePayload{Token: Token}, "")).Op, opInvalid)
	b.wantViolation("resume_gateway_url")
	b.SpendIdentifies(997)
	same(t, "last identify", (<-b.connect(opIdentify, handshakePayload{Token: Token}, "")).Op, -4004)
	b.wantViolation("reset the token")
}

func TestContentIsWithheldWithoutTheIntent(t *testing.T) {
	b := newRawClient(t)
	events := b.signIn("MESSAGE_CREATE")
	b.post(`{"content":"board"}`)
	<-events
	b.ann.Say(b.channel, "plain")
	b.ann.Say(b.channel, b.Bot().Mention())
	b.ann.Reply(b.channel.Messages()[0], "reply")
	b.ann.Say(b.ann.Private(), "private")
	for _, want := range []string{"", b.Bot().Mention(), "reply", "private"} {
		same(t, "content", (<-events).field("content"), want)
	}
}

// slash starts a command, and gives its paths and the response that its user will see.
func (b *rawClient) slash(events <-chan event) (callback, webhook string, seen <-chan Response) {
	responses := make(chan Response, 1)
	go func() { responses <- b.ann.Slash(b.channel, "play") }()
	e := <-events
	return "/interactions/" + e.field("id") + "/" + e.field("token") + "/callback",
		"/webhooks/" + b.Bot().ID + "/" + e.field("token"), responses
}

func TestAnInteractionTakesOneResponseInThreeSeconds(t *testing.T) {
	b := newRawClient(t)
	events := b.signIn("INTERACTION_CREATE")
	const answer = `{"type":4,"data":{"content":"x"}}`

	callback, webhook, seen := b.slash(events)
	b.call(http.MethodPost, webhook, `{"content":"early"}`)
	b.wantViolation("has been answered")
	b.call(http.MethodPost, callback, `{"type":6}`)
	b.wantViolation("type 6")
	b.elapsed.Add(int64(responseDeadline))
	same(t, "status", b.call(http.MethodPost, callback, answer).status, http.StatusNoContent)
	same(t, "response", (<-seen).String(), "Xobot: x")
	same(t, "code", b.call(http.MethodPost, callback, answer).Code, 40060)
	b.wantViolation("second response")

	callback, _, seen = b.slash(events)
	b.elapsed.Add(int64(responseDeadline + time.Millisecond))
	same(t, "code", b.call(http.MethodPost, callback, answer).Code, 10062)
	same(t, "failed", (<-seen).Failed, true)
}

func TestADeferralFixesPrivacyAndLastsFifteenMinutes(t *testing.T) {
	b := newRawClient(t)
	callback, webhook, seen := b.slash(b.signIn("INTERACTION_CREATE"))
	b.call(http.MethodPost, callback, `{"type":5,"data":{"flags":64}}`)
	b.elapsed.Add(int64(tokenLife))
	b.call(http.MethodPost, webhook, `{"content":"meant for all"}`)
	same(t, "response", (<-seen).String(), "Xobot, only to Ann: meant for all")
	same(t, "public messages", len(b.channel.Messages()), 0)
	b.elapsed.Add(1)
	same(t, "code", b.call(http.MethodPatch, webhook+"/messages/@original", `{"content":"x"}`).Code, 50027)
}

func TestUsersCanDoOnlyWhatTheAppOffers(t *testing.T) {
	b := newRawClient(t)
	b.signIn("")
	b.ann.Slash(b.channel, "dance")
	b.wantViolation("no command /dance")
	b.ann.Slash(b.channel, "play", Text("time", "5+3"))
	b.wantViolation("no option time")
	b.ann.Press(b.ann.Say(b.channel, "hi"), "Join")
	b.wantViolation(`no button "Join"`)
}
