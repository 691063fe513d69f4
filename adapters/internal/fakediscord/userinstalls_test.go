package fakediscord

import (
	"fmt"
	"net/http"
	"testing"
)

const anywhere = `[{"name":"play","description":"d","integration_types":[0,1],"contexts":[0,1,2]},
	{"name":"mod","description":"d","integration_types":[0],"contexts":[0,1]}]`

func (b *rawClient) register(commands string) {
	b.call(http.MethodPut, "/applications/"+b.Bot().ID+"/commands", commands)
}

// converse moves Ann, who has installed the application, to a DM with Bob, who has not.
func (b *rawClient) converse(kind string) (events <-chan event, bob *User) {
	events, bob = b.signIn(kind), b.Stranger("Bob")
	b.register(anywhere)
	b.ann.Install()
	b.channel = b.Conversation(b.ann, bob)
	return events, bob
}

func TestOnlyAnInstallOffersACommand(t *testing.T) {
	b := newRawClient(t)
	_, bob := b.converse("")
	bob.Slash(b.channel, "play")
	b.wantViolation("no install offers Bob /play")
	b.ann.Slash(b.ForeignGuild("Elsewhere").Channel(), "mod")
	b.wantViolation("no install offers Ann /mod")
	b.register(`[{"name":"play","description":"d","integration_types":[1],"contexts":[0]}]`)
	b.ann.Slash(b.channel, "play")
	b.wantViolation("not offered in context 2")
	b.register(`[{"name":"play","description":"d","integration_types":[0],"contexts":[2]}]`)
	b.wantViolation("not for user installs")
	b.update(func() { b.config.Installs = ServersOnly })
	b.register(anywhere)
	b.wantViolation("has not enabled")
}

func TestTheBotIsNotInAConversation(t *testing.T) {
	b := newRawClient(t)
	events, bob := b.converse("MESSAGE_CREATE")
	same(t, "code", b.post(`{"content":"x"}`).Code, 50001)
	b.wantViolation("where the bot never was")
	b.ann.Say(b.channel, "h8")
	b.ann.Say(b.ann.Private(), "heard")
	same(t, "the first message", (<-events).field("content"), "heard")
	b.channel = bob.Private()
	same(t, "code", b.post(`{"content":"x"}`).Code, 50278)
}

func TestAnyonePressesAndEachResponseDecidesWhatItsTokenEdits(t *testing.T) {
	b := newRawClient(t)
	events, bob := b.converse("INTERACTION_CREATE")
	callback, _, seen := b.slash(events)
	const row = `{"type":1,"components":[{"type":2,"style":1,"label":"Go","custom_id":"go"}]}`
	b.call(http.MethodPost, callback, `{"type":4,"data":{"content":"card","components":[`+row+`]}}`)
	card := (<-seen).Message
	for _, c := range []struct{ response, edit, want string }{
		{`{"type":4,"data":{"content":"x","flags":64}}`, "four", "card"},
		{`{"type":6}`, "six", "six"},
		{`{"type":7,"data":{}}`, "seven", "seven"},
	} {
		go bob.Press(card, "Go")
		e := <-events
		same(t, "context and owners", e.field("context")+e.field("authorizing_integration_owners"), "2map[1:"+b.ann.ID+"]")
		same(t, "the message's interaction", fmt.Sprint(descend(e.Data, "message", "interaction_metadata", "id")), card.madeBy.id)
		b.call(http.MethodPost, "/interactions/"+e.field("id")+"/"+e.field("token")+"/callback", c.response)
		original := "/webhooks/" + b.Bot().ID + "/" + e.field("token") + "/messages/@original"
		b.call(http.MethodPatch, original, `{"content":"`+c.edit+`"}`)
		same(t, "the card", b.channel.Messages()[0].Text, c.want)
	}
}

func TestAUserInstallHasFiveFollowUpsAndItsUsersPermissions(t *testing.T) {
	b := newRawClient(t)
	events, _ := b.converse("INTERACTION_CREATE")
	b.channel = b.ForeignGuild("Elsewhere").Channel()
	b.channel.Restrict(Restrictions{NoExternalApps: true, NoFiles: true})
	callback, webhook, seen := b.slash(events)
	same(t, "code", b.call(http.MethodPost, callback, `{"type":4,"data":{"content":"x"}}`, "png").Code, 50013)
	b.call(http.MethodPost, callback, `{"type":4,"data":{"content":"x"}}`)
	same(t, "response", (<-seen).String(), "Xobot, only to Ann: x")
	for range maxFollowUps {
		same(t, "status", b.call(http.MethodPost, webhook, `{"content":"more"}`).status, http.StatusOK)
	}
	same(t, "code", b.call(http.MethodPost, webhook, `{"content":"more"}`).Code, 40094)
	b.wantViolation("too many follow-ups")
	same(t, "public messages", len(b.channel.Messages()), 0)
}
