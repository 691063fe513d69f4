package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

// stage is a platform in memory, which holds each message to the contract in package chat.
type stage struct {
	t       testing.TB
	network chat.Network
	inbox   chat.Inbox
	started chan struct{}

	mu        sync.Mutex
	abilities chat.Abilities
	// posts has every version of every message, the newest last.
	posts []*post
	// fault, if set, decides the fate of each send and edit.
	fault    func(in chat.ID) error
	messages int
}

type post struct {
	chat.Message
	in chat.ID
	id chat.MessageID
	// how is "posted", "edited", "answered" or "privately".
	how  string
	gone bool
}

func (s *stage) Network() chat.Network { return s.network }

func (s *stage) Run(ctx context.Context, inbox chat.Inbox) error {
	s.inbox = inbox
	inbox.Online()
	s.started <- struct{}{}
	<-ctx.Done()
	return nil
}

// farShard has the community "far" alone.
const farShard = 1

func (s *stage) ShardOf(community chat.CommunityID) int {
	if community == "far" {
		return farShard
	}
	return 0
}

func (s *stage) ProbeShard(context.Context, int) error { return nil }

// IsAdmin knows a second admin of the group, and someone about whom the platform will not say.
func (s *stage) IsAdmin(_ context.Context, community chat.CommunityID, user chat.UserID) (bool, error) {
	if user == "unknowable" {
		return false, errors.New("no answer")
	}
	return user == "boss" || user == "groupboss" && community == "group", nil
}

// privateLink is how the group's platform opens a private chat.
const privateLink = "https://chat.example/xobot?start="

func (s *stage) Abilities(in chat.ID) chat.Abilities {
	s.mu.Lock()
	defer s.mu.Unlock()
	abilities := s.abilities
	if in == "group" {
		abilities.PrivateLink = privateLink
	}
	if s.network == "group" {
		abilities.StartLink, abilities.ShareLink = privateLink, "https://chat.example/share?"
	}
	if abilities.OneMessage = isOneMessage(in); abilities.OneMessage && s.network == "group" {
		abilities.Pictures, abilities.PrivateLink = chat.LinkedPNG, privateLink
	}
	return abilities
}

// isOneMessage picks out the group's inline messages, and the guild's answers where it has only been installed by a user.
func isOneMessage(in chat.ID) bool {
	return strings.HasPrefix(string(in), "inline") || strings.HasPrefix(string(in), "app")
}

// onlyMessage is the id of the message that such a chat is.
const onlyMessage chat.MessageID = "only"

func (s *stage) setFault(fault func(chat.ID) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = fault
}

func (s *stage) attempt(in chat.ID) error {
	s.mu.Lock()
	fault := s.fault
	s.mu.Unlock()
	if fault == nil {
		return nil
	}
	return fault(in)
}

func (s *stage) nextID() chat.MessageID {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.messages++
	return chat.MessageID(strconv.Itoa(s.messages))
}

func (s *stage) Send(_ context.Context, in chat.ID, message chat.Message) (chat.MessageID, error) {
	if isOneMessage(in) {
		s.t.Errorf("a message is sent to %s: %s", in, message.Text)
	}
	if err := s.attempt(in); err != nil {
		return "", err
	}
	id := s.nextID()
	s.add(&post{Message: message, in: in, id: id, how: "posted"})
	return id, nil
}

func (s *stage) Edit(ctx context.Context, in chat.ID, id chat.MessageID, message chat.Message) error {
	if err := s.attempt(in); err != nil {
		return err
	}
	if isOneMessage(in) {
		// The guild's has no content before its first edit.
		id = onlyMessage
		_ = s.Delete(ctx, in, id)
	} else if err := s.Delete(ctx, in, id); err != nil {
		return err
	}
	s.add(&post{Message: message, in: in, id: id, how: "edited"})
	return nil
}

func (s *stage) Delete(_ context.Context, in chat.ID, id chat.MessageID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.posts {
		if p.in == in && p.id == id && !p.gone {
			p.gone = true
			return nil
		}
	}
	return chat.ErrMessageGone
}

func (s *stage) add(p *post) {
	if err := checkMessage(p.Message); err != nil {
		s.t.Errorf("%v in: %s", err, p.Text)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.posts = append(s.posts, p)
}

// since gives copies of the posts from a number on.
func (s *stage) since(n int) []post {
	s.mu.Lock()
	defer s.mu.Unlock()
	var posts []post
	for _, p := range s.posts[n:] {
		posts = append(posts, *p)
	}
	return posts
}

func controlsOf(m chat.Message) []chat.Button {
	var controls []chat.Button
	for _, menu := range m.Menus {
		controls = append(controls, menu.Options...)
	}
	return append(controls, slices.Concat(m.Buttons...)...)
}

func checkMessage(m chat.Message) error {
	limit := chat.MaxText
	if m.Picture != nil || m.File != nil {
		limit = chat.MaxCaption
	}
	if length := text.Length(m.Text.String()); length == 0 || length > limit {
		return fmt.Errorf("a text of length %d", length)
	}
	if len(m.Menus)+len(m.Buttons) > 5 ||
		slices.ContainsFunc(m.Buttons, func(row []chat.Button) bool { return len(row) == 0 || len(row) > 5 }) ||
		slices.ContainsFunc(m.Menus, func(menu chat.Menu) bool {
			return len(menu.Options) == 0 || len(menu.Options) > 25 || text.Length(menu.Prompt) > 150
		}) {
		return fmt.Errorf("controls that do not fit: %v %v", m.Menus, m.Buttons)
	}
	seen := map[string]bool{}
	for _, control := range controlsOf(m) {
		press := control.Data + control.URL
		if seen[press] || (control.Data == "") == (control.URL == "") || len(control.Data) > 64 ||
			control.Label == "" || text.Length(control.Label) > 80 {
			return fmt.Errorf("the control %+v", control)
		}
		seen[press] = true
	}
	return nil
}
