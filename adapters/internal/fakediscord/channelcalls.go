package fakediscord

import (
	"net/http"
	"time"
)

const nonceLife = 2 * time.Minute

func (s *Server) sendMessage(c *call) (any, *Failure) {
	d, failure := decode[draft](c.body)
	if failure != nil {
		return nil, failure
	}
	channel, failure := s.visible(c)
	if failure != nil {
		return nil, failure
	}
	if first := channel.nonces[d.Nonce]; d.EnforceNonce && first != nil && c.now.Sub(first.posted) < nonceLife {
		return first.wire(true), nil
	}
	m := &Message{Channel: channel}
	switch restricted := channel.restrictions; {
	case restricted.Closed:
		return nil, &Failure{Status: http.StatusForbidden, Code: 50007}
	case channel.reader != nil && channel.reader.stranger && !channel.reader.installed:
		return nil, &Failure{Status: http.StatusForbidden, Code: 50278}
	case restricted.Locked:
		return nil, &Failure{Status: http.StatusForbidden, Code: 160005}
	case c.now.Before(channel.lastSent.Add(restricted.SlowMode)) && restricted.SlowMode > 0:
		remaining := channel.lastSent.Add(restricted.SlowMode).Sub(c.now)
		return nil, &Failure{Status: http.StatusTooManyRequests, Code: 20016, RetryAfter: remaining}
	case channel.muted(), restricted.NoFiles && len(c.files) > 0:
		return nil, &Failure{Status: http.StatusForbidden, Code: 50013}
	case d.Reference == nil:
	case restricted.NoHistory:
		return nil, &Failure{Status: http.StatusBadRequest, Code: 160002}
	case channel.find(d.Reference.MessageID) != nil:
		m.ReplyTo = d.Reference.MessageID
	case d.Reference.FailIfNotExists == nil || *d.Reference.FailIfNotExists:
		return nil, malformed("the message to reply to is gone")
	}
	if failure := s.create(m, d, c); failure != nil {
		return nil, failure
	}
	channel.lastSent = c.now
	if d.Nonce != "" {
		channel.nonces[d.Nonce] = m
	}
	return m.wire(true), nil
}

func (s *Server) editMessage(c *call) (any, *Failure) {
	d, failure := decode[draft](c.body)
	if failure != nil {
		return nil, failure
	}
	m, failure := s.ownMessage(c)
	switch {
	case failure != nil:
		return nil, failure
	case m.Channel.archived:
		return nil, &Failure{Status: http.StatusBadRequest, Code: 50083}
	case m.Channel.restrictions.NoFiles && len(c.files) > 0:
		return nil, &Failure{Status: http.StatusForbidden, Code: 50013}
	}
	return s.revise(m, d, c)
}

func (s *Server) deleteMessage(c *call) (any, *Failure) {
	m, failure := s.ownMessage(c)
	if failure == nil {
		m.Channel.remove(m.ID)
	}
	return nil, failure
}

func (s *Server) ownMessage(c *call) (*Message, *Failure) {
	channel, failure := s.visible(c)
	if failure != nil {
		return nil, failure
	}
	m := channel.find(c.PathValue("message_id"))
	switch {
	case m == nil:
		return nil, &Failure{Status: http.StatusNotFound, Code: 10008}
	case m.Author != s.bot:
		return nil, &Failure{Status: http.StatusForbidden, Code: 50005, fault: "the message is not the bot's"}
	}
	return m, nil
}
