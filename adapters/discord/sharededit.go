package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// Where the bot is absent its own token is of no use. A chat there is one message, which only the token of an interaction can
// edit: of the one that made it, or of a press on it.

const (
	// tokenLife is Discord's 15 minutes, less a margin for travel times: a call with a dead token counts towards a ban.
	tokenLife = 15*time.Minute - 5*time.Second
	// maxEditors bounds those of one chat. The older ones serve if the response to a press fails.
	maxEditors = 4
)

var (
	errNoToken    = fmt.Errorf("%w: the bot is not there, and has no live interaction to answer", chat.ErrUnreachable)
	errOnlyForOne = fmt.Errorf("%w: Discord has made the message private, since its user may not post with apps there",
		chat.ErrUnreachable)
)

// editor is an interaction in a shared chat, as a means to edit that chat's message.
type editor struct {
	chat      chat.ID
	channel   string
	mayAttach bool
	expires   time.Time
	// first takes the content of a message that is yet to be made.
	first chan firstEdit
	// settled is closed once url is final. That holds the token, and is empty if the interaction can edit nothing.
	settled chan struct{}
	url     string
}

// firstEdit is an Edit that has to make its message. The result is buffered.
type firstEdit struct {
	message chat.Message
	result  chan error
}

// fit leaves out an upload that the editor may not make.
func (e *editor) fit(message chat.Message) chat.Message {
	if e.mayAttach || message.Picture != nil && len(message.Picture.PNG) == 0 {
		return message
	}
	return withoutUpload(message)
}

// editors has those of each shared chat, the newest last. Tokens are secrets that soon die, so they are never stored.
type editors struct {
	mu     sync.Mutex
	byChat recent[chat.ID, []*editor]
}

// add has to come before the interaction is submitted, since an Edit may follow at once. settle must follow.
func (all *editors) add(id chat.ID, i interaction, now time.Time) *editor {
	e := &editor{
		chat: id, channel: i.ChannelID, mayAttach: i.missing()&chat.AttachFiles == 0, expires: now.Add(tokenLife),
		first: make(chan firstEdit), settled: make(chan struct{}),
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	before := all.byChat.get(id)
	all.byChat.set(id, slices.Concat(before[max(0, len(before)+1-maxEditors):], []*editor{e}))
	return e
}

// of gives a list that is never changed.
func (all *editors) of(id chat.ID) []*editor {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byChat.get(id)
}

// settle says where an editor can edit, or with "" that it cannot. Only the first call counts, and all come from one goroutine.
func (all *editors) settle(e *editor, url string) {
	select {
	case <-e.settled:
		return
	default:
	}
	e.url = url
	close(e.settled)
	if url == "" {
		all.drop(e)
	}
}

func (all *editors) drop(e *editor) {
	all.mu.Lock()
	defer all.mu.Unlock()
	rest := slices.DeleteFunc(slices.Clone(all.byChat.get(e.chat)), func(other *editor) bool { return other == e })
	if len(rest) > 0 {
		all.byChat.set(e.chat, rest)
	} else {
		all.byChat.remove(e.chat)
	}
}

func (p *platform) sharedAbilities(id chat.ID) chat.Abilities {
	abilities := chat.Abilities{
		Pictures: chat.PNG, Edits: true, OneMessage: true, LinkButtons: true,
		// Calls with an interaction's token are exempt from the global limit.
		Limits: []chat.Limit{channelLimit(id)},
	}
	if known := p.editors.of(id); len(known) > 0 && !known[len(known)-1].mayAttach {
		abilities.Pictures = chat.PlainDrawing
	}
	return abilities
}

// editShared uses the newest interaction that can edit the chat's message, once that has had its first response.
func (p *platform) editShared(ctx context.Context, id chat.ID, message chat.Message) error {
	failure := errNoToken
	for _, e := range slices.Backward(p.editors.of(id)) {
		first := firstEdit{e.fit(message), make(chan error, 1)}
		select {
		case e.first <- first:
			return <-first.result
		case <-e.settled:
		case <-ctx.Done():
			return ctx.Err()
		}
		if e.url != "" && p.client.limiter.time().Before(e.expires) {
			failure = p.editBy(ctx, e, first.message)
			// A private message is still kept up to date, for its one reader.
			if !errors.Is(failure, chat.ErrUnreachable) || errors.Is(failure, errOnlyForOne) {
				return failure
			}
		}
		p.editors.drop(e)
	}
	return failure
}

func (p *platform) editBy(ctx context.Context, e *editor, message chat.Message) error {
	var edited sentMessage
	err := p.deliverWithFallback(e.channel, message, func(message chat.Message) error {
		body := p.payload(message)
		return p.client.do(ctx, request{method: http.MethodPatch, url: e.url, body: body, upload: body.upload, result: &edited})
	})
	switch {
	case hasCode(err, unknownWebhook), hasCode(err, expiredToken), errors.Is(err, chat.ErrMessageGone):
		return unreachable(err)
	case err == nil && edited.isPrivate():
		return errOnlyForOne
	}
	return err
}

// unreachable keeps only the words of a failure, since no other message can take the place of a shared chat's.
func unreachable(failure error) error {
	return fmt.Errorf("%w: %s", chat.ErrUnreachable, failure.Error())
}

// sentMessage is what Discord says of a message that an interaction's token has made or edited.
type sentMessage struct {
	ID    string                 `json:"id"`
	Flags discordgo.MessageFlags `json:"flags"`
}

func (m sentMessage) isPrivate() bool { return m.Flags&discordgo.MessageFlagsEphemeral != 0 }
