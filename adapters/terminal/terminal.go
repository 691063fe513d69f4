// Package terminal is the whole bot in a terminal: one room with one chat, in which any number of
// people can speak.
package terminal

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"xobot/bot"
	"xobot/bot/chat"
)

// Config says how to talk.
type Config struct {
	In  io.Reader
	Out io.Writer
	// JSON answers each line of input with one line of JSON, for programs.
	JSON bool
	// Greet begins with the bot's welcome, as if "you" had said /start.
	Greet bool
	// Locale is every speaker's BCP 47 tag. JSON ignores it, so that a script reads the same on any machine.
	Locale string
}

const network chat.Network = "terminal"

// New gives the platform, to be run by that same bot. Its Run returns when the input ends.
func New(b *bot.Bot, config Config) chat.Platform {
	t := &terminal{bot: b, greet: config.Greet, speaker: moderator, locale: undetermined}
	if config.JSON {
		t.screen = newJSONScreen(config.In, config.Out)
	} else {
		t.locale = cmp.Or(config.Locale, undetermined)
		t.screen = newConsole(config.In, config.Out, bot.ConsoleHints(t.locale))
	}
	return t
}

// screen is one way to show the conversation.
type screen interface {
	// open takes over the terminal, and has quit called as soon as the person asks to stop.
	open(quit func()) error
	close()
	pictures() chat.PictureForm
	// readLine returns io.EOF when the input has ended.
	readLine() (string, error)
	// show may be called at any time, from any goroutine.
	show(message chat.Message)
	// endLine is called once everything that a line of input caused has been shown. unanswered is set if the line
	// was not blank and yet caused no message.
	endLine(unanswered bool, latestGame func() ([]byte, error)) error
}

type terminal struct {
	bot    *bot.Bot
	screen screen
	greet  bool
	locale string
	// speaker is whoever spoke last.
	speaker chat.User
	// shown counts the messages so far.
	shown atomic.Int64

	mu sync.Mutex
	// offered are the buttons of the recent messages that had any, the newest last.
	offered [][]chat.Button
	// choices are the options of the newest one's only menu. A number among them is not a button's.
	choices []chat.Button
}

func (t *terminal) Network() chat.Network { return network }

func (t *terminal) Abilities(chat.ID) chat.Abilities {
	return chat.Abilities{Pictures: t.screen.pictures(), SeesTalk: true, Unmetered: true}
}

const rememberedMessages = 20

func (t *terminal) Send(_ context.Context, _ chat.ID, message chat.Message) (chat.MessageID, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if buttons := buttonsOf(message); len(buttons) > 0 {
		t.choices = nil
		t.offered = append(t.offered[max(0, len(t.offered)+1-rememberedMessages):], buttons)
	}
	t.shown.Add(1)
	if file := message.File; file != nil {
		// Printed, since the chat should write no file that nobody named.
		content := strings.TrimSpace(string(file.Content))
		message.Text = append(slices.Clone(message.Text), chat.Span{Value: "\n\n" + file.Name + ":\n" + content})
	}
	if len(message.Menus) == 1 {
		t.choices = message.Menus[0].Options
	}
	t.screen.show(message)
	return chat.MessageID(message.Nonce), nil
}

// Edit prints the message again, since what has been printed stays.
func (t *terminal) Edit(ctx context.Context, in chat.ID, _ chat.MessageID, message chat.Message) error {
	_, err := t.Send(ctx, in, message)
	return err
}

func (t *terminal) Delete(context.Context, chat.ID, chat.MessageID) error { return nil }

// IsAdmin implements chat.AdminChecker.
func (t *terminal) IsAdmin(_ context.Context, _ chat.CommunityID, user chat.UserID) (bool, error) {
	return user == moderator.ID, nil
}

func (t *terminal) Run(ctx context.Context, inbox chat.Inbox) error {
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	if err := t.screen.open(quit); err != nil {
		return err
	}
	defer t.screen.close()
	inbox.Online()
	err := t.readLoop(ctx, inbox)
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (t *terminal) readLoop(ctx context.Context, inbox chat.Inbox) error {
	first := ""
	if t.greet {
		first = "/start"
	}
	if err := t.handleLine(ctx, inbox, first); err != nil {
		return err
	}
	for {
		line, err := t.nextLine(ctx)
		shown := t.shown.Load()
		if err == nil {
			err = t.handleLine(ctx, inbox, line)
		}
		if err == nil {
			_, timeStep := parseTimeStep(line)
			unanswered := t.shown.Load() == shown && !timeStep && strings.TrimSpace(line) != ""
			err = t.screen.endLine(unanswered, func() ([]byte, error) { return t.bot.LatestGame(ctx, network, t.speaker.ID) })
		}
		if err != nil {
			return err
		}
	}
}

// nextLine gives up when ctx ends, though the read itself cannot be interrupted.
func (t *terminal) nextLine(ctx context.Context) (string, error) {
	type read struct {
		line string
		err  error
	}
	result := make(chan read, 1)
	go func() {
		line, err := t.screen.readLine()
		result <- read{line, err}
	}()
	select {
	case r := <-result:
		return r.line, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// handleLine acts on a line, and waits for everything that it causes.
func (t *terminal) handleLine(ctx context.Context, inbox chat.Inbox, line string) error {
	if step, ok := parseTimeStep(line); ok {
		switch err := t.bot.Advance(ctx, step); {
		case errors.Is(err, bot.ErrEndOfTime):
			t.refuse("end_of_time", "That is too far: "+err.Error()+".")
		case err != nil && ctx.Err() == nil:
			t.refuse("real_time", "Time moves by itself here. To move it by hand, run: xobot chat --start 2027-01-10T12:00:00Z")
		}
		return nil
	}
	speaker, said := splitSpeaker(line)
	if strings.EqualFold(said, "/quit") || strings.EqualFold(said, "/exit") {
		return io.EOF
	}
	if said != "" {
		t.speaker = speaker
		event := chat.Event{
			Chat: chat.Chat{ID: "chat", Kind: chat.CommunityChat, Community: "terminal"},
			From: speaker, Admin: speaker.ID == moderator.ID, Locale: t.locale, Text: withMentions(said),
		}
		if button, ok := t.buttonFor(said); ok {
			event.Text, event.Press, event.Answering = nil, button.Data, chat.FullAnswer
		}
		switch outcome := <-inbox.Submit(event); {
		case outcome.Answer != nil:
			_, _ = t.Send(ctx, event.Chat.ID, outcome.Answer.Message)
		case outcome.Err != nil:
			t.refuse("internal_error", "That could not be stored, and nothing was changed: "+outcome.Err.Error())
		}
	}
	return t.bot.Settle(ctx)
}

func (t *terminal) refuse(code, text string) {
	t.shown.Add(1)
	t.screen.show(chat.Message{Code: code, Text: chat.Text{{Value: text}}})
}

// buttonFor finds the button that a line presses: its number in the last message that had buttons, or
// its label in brackets.
func (t *terminal) buttonFor(said string) (chat.Button, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if slices.ContainsFunc(t.choices, func(choice chat.Button) bool { return choice.Label == said }) {
		return chat.Button{}, false
	}
	for age := range t.offered {
		for i, button := range t.offered[len(t.offered)-1-age] {
			if age == 0 && said == strconv.Itoa(i+1) || namesLabel(said, button.Label) {
				return button, true
			}
		}
	}
	return chat.Button{}, false
}

// buttonsOf leaves out the menus, which only spare a phone the typing.
func buttonsOf(message chat.Message) []chat.Button {
	var buttons []chat.Button
	for _, row := range message.Buttons {
		buttons = append(buttons, row...)
	}
	return buttons
}
