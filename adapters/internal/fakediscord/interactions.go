package fakediscord

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"
)

const (
	kindCommand      = 2
	kindComponent    = 3
	kindAutocomplete = 4

	respondMessage     = 4
	respondThinking    = 5
	respondSilently    = 6
	respondUpdate      = 7
	respondSuggestions = 8

	responseDeadline = 3 * time.Second
	tokenLife        = 15 * time.Minute
)

type interaction struct {
	id      string
	kind    int
	user    *User
	channel *Channel
	created time.Time
	owners  owners
	// pressed is the id of the message whose control was used.
	pressed string
	// original is the id of the message that the webhook calls "@original".
	original  string
	followUps []string
	answered  bool
	expired   bool
	updated   bool
	// repeatable means that the bot has a reason to respond twice.
	repeatable bool
	choices    []Choice
}

func (i *interaction) newMessage(flags int) *Message {
	m := &Message{Channel: i.channel, madeBy: i}
	if flags&flagEphemeral != 0 || i.isForcedPrivate() {
		m.OnlyFor = i.user
	}
	return m
}

func (i *interaction) allows(response int) bool {
	switch i.kind {
	case kindAutocomplete:
		return response == respondSuggestions
	case kindComponent:
		return respondMessage <= response && response <= respondUpdate
	}
	return response == respondMessage || response == respondThinking
}

type response struct {
	Type int             `json:"type"`
	Data json.RawMessage `json:"data"`
}

func (s *Server) callback(c *call) (any, *Failure) {
	r, failure := decode[response](c.body)
	i := s.interactions[c.PathValue("interaction_token")]
	switch {
	case failure != nil:
		return nil, failure
	case i == nil || i.id != c.PathValue("interaction_id"):
		return nil, &Failure{Status: http.StatusNotFound, Code: 10062, fault: "there never was such an interaction"}
	case i.answered && i.repeatable:
		return nil, &Failure{Status: http.StatusBadRequest, Code: 40060}
	case i.answered:
		return nil, &Failure{Status: http.StatusBadRequest, Code: 40060, fault: "a second response to one interaction"}
	case c.now.Sub(i.created) > responseDeadline:
		i.expired = true
		return nil, &Failure{Status: http.StatusNotFound, Code: 10062}
	case !i.allows(r.Type):
		return nil, malformed("a response of type %d to an interaction of type %d", r.Type, i.kind)
	}
	if r.Data == nil {
		r.Data = json.RawMessage("{}")
	}
	failure = s.respond(i, r, c)
	i.answered = failure == nil
	// The bot cannot know that a response which it is told has failed did arrive.
	i.repeatable = i.repeatable || c.responseLost
	if failure != nil || c.URL.Query().Get("with_response") != "true" {
		return nil, failure
	}
	return i.receipt(r.Type), nil
}

// receipt is the result of a callback that asks for one.
func (i *interaction) receipt(response int) object {
	about, resource := object{"id": i.id, "type": i.kind}, object{"type": response}
	if m := i.channel.message(i.original); m != nil {
		about["response_message_id"], about["response_message_ephemeral"] = m.ID, m.OnlyFor != nil
		if response == respondMessage || response == respondUpdate {
			resource["message"] = m.wire(true)
		}
	}
	return object{"interaction": about, "resource": resource}
}

func (s *Server) respond(i *interaction, r response, c *call) *Failure {
	if r.Type == respondSuggestions {
		data, failure := decode[struct{ Choices []Choice }](r.Data)
		if failure != nil {
			return failure
		}
		i.choices = data.Choices
		return checkChoices(data.Choices)
	}
	d, failure := decode[draft](r.Data)
	if failure != nil {
		return failure
	}
	m := i.newMessage(d.Flags)
	switch r.Type {
	case respondMessage:
		failure = s.create(m, d, c)
		i.original = m.ID
	case respondThinking:
		m.Author, m.Thinking, m.posted = s.bot, true, c.now
		s.post(m, mentions{})
		i.original = m.ID
	case respondSilently:
		i.original = i.pressed
	case respondUpdate:
		i.original, i.updated = i.pressed, true
		if pressed := i.channel.message(i.pressed); pressed != nil {
			_, failure = s.revise(pressed, d, c)
		}
	}
	return failure
}

// webhook finds the interaction whose token a later call bears.
func (s *Server) webhook(c *call) (*interaction, *Failure) {
	i := s.interactions[c.PathValue("webhook_token")]
	switch {
	case i == nil || c.PathValue("webhook_id") != s.bot.ID || !i.answered:
		return nil, &Failure{Status: http.StatusNotFound, Code: 10015, fault: "no interaction with this token has been answered"}
	case c.now.Sub(i.created) > tokenLife:
		return nil, &Failure{Status: http.StatusUnauthorized, Code: 50027}
	}
	return i, nil
}

func (s *Server) followUp(c *call) (any, *Failure) {
	i, failure := s.webhook(c)
	if failure != nil {
		return nil, failure
	}
	d, failure := decode[draft](c.body)
	if failure != nil {
		return nil, failure
	}
	if placeholder := i.channel.message(i.original); placeholder != nil && placeholder.Thinking {
		return s.revise(placeholder, d, c)
	}
	if i.isExternal() && len(i.followUps) == maxFollowUps {
		return nil, &Failure{Status: http.StatusBadRequest, Code: 40094, fault: "too many follow-ups for a user install"}
	}
	m := i.newMessage(d.Flags)
	if failure := s.create(m, d, c); failure != nil {
		return nil, failure
	}
	i.followUps = append(i.followUps, m.ID)
	return m.wire(true), nil
}

func (s *Server) original(c *call) (*Message, *Failure) {
	i, failure := s.webhook(c)
	if failure != nil {
		return nil, failure
	}
	if m := i.channel.message(i.original); m != nil {
		return m, nil
	}
	return nil, &Failure{Status: http.StatusNotFound, Code: 10008}
}

func (s *Server) editOriginal(c *call) (any, *Failure) { return s.editByToken(c, s.original) }

func (s *Server) editFollowUp(c *call) (any, *Failure) { return s.editByToken(c, s.ownFollowUp) }

// finder finds the message that a call with an interaction's token means.
type finder func(*call) (*Message, *Failure)

func (s *Server) editByToken(c *call, find finder) (any, *Failure) {
	m, failure := find(c)
	if failure != nil {
		return nil, failure
	}
	d, failure := decode[draft](c.body)
	if failure != nil {
		return nil, failure
	}
	return s.revise(m, d, c)
}

func (s *Server) deleteOriginal(c *call) (any, *Failure) { return deleteByToken(c, s.original) }

func (s *Server) deleteFollowUp(c *call) (any, *Failure) { return deleteByToken(c, s.ownFollowUp) }

func deleteByToken(c *call, find finder) (any, *Failure) {
	m, failure := find(c)
	if failure == nil {
		m.Channel.remove(m.ID)
	}
	return nil, failure
}

func (s *Server) ownFollowUp(c *call) (*Message, *Failure) {
	i, failure := s.webhook(c)
	id := c.PathValue("message_id")
	switch {
	case failure != nil:
		return nil, failure
	case !slices.Contains(i.followUps, id):
		return nil, &Failure{Status: http.StatusNotFound, Code: 10008, fault: "the message is no follow-up of this interaction"}
	case i.channel.message(id) == nil:
		return nil, &Failure{Status: http.StatusNotFound, Code: 10008}
	}
	return i.channel.message(id), nil
}
