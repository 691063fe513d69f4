package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/game/sharedtest"
)

// TestTranscripts plays the conversations in testdata. A file holds several, each after a line
// "== name" and on a fresh database. A line is a step:
//
//	ann: /play <@bob>           ann types; "ann in dm:" names the chat (see club.place)
//	ann: h8 > Game #1           …in reply to the newest message that has that text
//	ann: [Resign]               presses the button on the newest message that has it; "> text" narrows
//	ann: [Resign] old           …on the oldest that ever had it
//	ann, bob: h8 | a1 | i8      they type these in turn
//	ann: quits                  leaves the server or group; in what is typed, CODE is the last link code
//	ann: /join INVITATION       …and INVITATION is the last challenge's code
//	ann in inline: posts renju  asks inline, and posts the first result as that chat
//	dormant app                 that chat of one message cannot be changed until the next press in it
//	ann: adds the bot           …to the server or group
//	ann speaks zh-CN            her platform gives this locale from now on; with "silently", none
//	+90s   restart 10m          time passes, with the bot running or stopped
//	offline 20s   online        the guild's platform goes, having been silent for so long, and comes
//	failing   limited 40s   working   what becomes of its sends
//	metered                     the platforms have budgets, and are no longer the operator's alone
//	UPDATE …   INSERT …   DELETE …    the database is changed behind the bot's back
//	unreachable group-dm-ann    those chats of the other platform, and no others, refuse the bot
//	delete Game #1              someone deletes the newest message that has that text
//
// The indented lines under a step check what came of it. A refusal that is not expected fails the test.
//
//	= text   not text   nothing     a message has the text; none has; there is no message
//	! code                          there is a refusal with the code
//	posted   edited   privately     how the last message came; "in dm-bob" says where one did
//	to dm-bob text                  a message in that chat has the text
//	pings ann bob   buttons A | B   whom the messages notify; the last one's buttons
//	file xobot-1.sgf PB[ann]        a message has that file, with that text in it
//	picture no                      whether the last message has one
//	game moves=h8 to_act=bob        the last speaker's latest game
//	SELECT … -> value               the database
//
// A conversation that says nothing of languages is then replayed in another, or with -all-languages in each. One whose
// name ends in "(a long search)" is left out under the race detector, which would slow that search past its time-out.
func TestTranscripts(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		line := 0
		for part := range strings.SplitSeq("\n"+string(content), "\n== ") {
			lines := strings.Split(part, "\n")
			first := line
			if line += len(lines); first == 0 {
				continue
			}
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt")+"/"+lines[0], func(t *testing.T) {
				if strings.HasSuffix(lines[0], "(a long search)") {
					sharedtest.SkipUnderRace(t)
				}
				t.Parallel()
				english := &reading{club: newClub(t, nil)}
				english.converse(t, file, first, lines)
				if !strings.Contains(part, "language") && !strings.Contains(part, " speaks ") && !sharedtest.UnderRace() {
					replayTranslated(t, english, file, first, lines)
				}
			})
		}
	}
}

// converse follows a conversation, whose heading is line first of its file.
func (r *reading) converse(t testing.TB, file string, first int, lines []string) {
	t.Helper()
	for i, line := range slices.Concat(lines[1:], []string{"+0s"}) {
		if err := r.follow(line); err != nil {
			t.Fatalf("%s:%d: %s\n%v\n\n%s", file, first+i+1, line, err, r.describe())
		}
	}
}

// reading is a transcript being followed.
type reading struct {
	*club
	speaker string
	// code is the last link code that was shown, and invitation the last challenge's.
	code, invitation string
	// dormant is the chat of one message that refuses edits.
	dormant atomic.Value
	network chat.Network
	// fresh is what the last step brought, and refusals are those of its codes not yet expected.
	fresh    []post
	refusals []string
	// trail has the messages that the steps have picked out by their English words. A replay in another
	// language follows it.
	trail  []landmark
	replay bool
}

func (r *reading) follow(line string) error {
	switch trimmed := strings.TrimSpace(line); {
	case trimmed == "" || strings.HasPrefix(trimmed, "//"):
		return nil
	case line[0] == ' ' && r.replay && !holdsInAnyLanguage(trimmed):
		return nil
	case line[0] == ' ':
		return r.check(trimmed)
	case len(r.refusals) > 0:
		return fmt.Errorf("the step before was refused: %v", r.refusals)
	}
	guild, group := len(r.stages["guild"].since(0)), len(r.stages["group"].since(0))
	err := r.step(line)
	r.fresh = append(r.stages["guild"].since(guild), r.stages["group"].since(group)...)
	for _, p := range r.fresh {
		if code := codePattern.FindString(p.Text.String()); code != "" {
			if r.code = code; !p.isForOne() {
				return errors.New("a link code was shown to a whole chat")
			}
		}
		if code := invitationPattern.FindString(p.Text.String()); code != "" {
			if r.invitation = code; !p.isForOne() {
				return errors.New("a challenge's code was shown to a whole chat")
			}
		}
		if p.Code != "" {
			r.refusals = append(r.refusals, p.Code)
		}
	}
	return err
}

var codePattern = regexp.MustCompile(`\b[A-Z2-7]{4}-[A-Z2-7]{4}-[A-Z2-7]{4}\b`)

var invitationPattern = regexp.MustCompile(`\b[A-Z2-7]{5}-[A-Z2-7]{5}\b`)

func (p post) isForOne() bool { return p.how == "privately" || strings.Contains(string(p.in), "dm-") }

var speechPattern = regexp.MustCompile(`^(\w+(?:, \w+)*)(?: in ([\w-]+))?: (.*)$`)

func (r *reading) step(line string) error {
	guild, main := r.place("", "")
	switch verb, rest, _ := strings.Cut(line, " "); {
	case line[0] == '+':
		r.advance(r.duration(line[1:]))
	case verb == "UPDATE" || verb == "INSERT" || verb == "DELETE":
		r.exec(line)
	case strings.HasPrefix(rest, "speaks ") && !strings.HasSuffix(verb, ":"):
		r.locales[verb] = strings.TrimPrefix(strings.TrimPrefix(rest, "speaks "), "silently")
	case verb == "restart":
		r.restart(r.duration(rest))
	case verb == "offline":
		guild.inbox.Offline(r.duration(rest))
	case verb == "online":
		guild.inbox.Online()
	case verb == "metered":
		r.meter()
	case verb == "failing":
		guild.setFault(func(chat.ID) error { return errors.New("bad gateway") })
	case verb == "limited":
		until := r.bot.Now().Add(r.duration(rest))
		guild.setFault(func(chat.ID) error {
			if wait := until.Sub(r.bot.Now()); wait > 0 {
				return &chat.RateLimitError{RetryAfter: wait}
			}
			return nil
		})
	case verb == "unreachable":
		r.stages["group"].setFault(func(in chat.ID) error {
			if slices.Contains(strings.Fields(rest), string(in)) {
				return chat.ErrUnreachable
			}
			return nil
		})
	case verb == "dormant":
		r.dormant.Store(chat.ID(rest))
		guild.setFault(func(in chat.ID) error {
			if r.dormant.Load() == in {
				return chat.ErrUnreachable
			}
			return nil
		})
	case verb == "working":
		guild.setFault(nil)
	case verb == "delete":
		p, _, err := r.find(guild, main.ID, rest, "", false)
		if err != nil {
			return err
		}
		return guild.Delete(context.Background(), p.in, p.id)
	default:
		return r.speech(line)
	}
	r.settle()
	return nil
}

func (r *reading) duration(s string) time.Duration {
	var days int
	if before, after, ok := strings.Cut(s, "d"); ok {
		days, _ = strconv.Atoi(before)
		s = after
	}
	d, err := time.ParseDuration("0s" + s)
	r.must(err)
	return time.Duration(days)*24*time.Hour + d
}

func (r *reading) speech(line string) error {
	match := speechPattern.FindStringSubmatch(line)
	if match == nil {
		return errors.New("not a step")
	}
	people := strings.Split(match[1], ", ")
	for i, said := range strings.Split(match[3], " | ") {
		if err := r.speak(people[i%len(people)], match[2], said); err != nil {
			return err
		}
	}
	return nil
}

func (r *reading) speak(person, where, said string) error {
	s, in := r.place(where, person)
	r.speaker, r.network = person, s.network
	said, about, _ := strings.Cut(said, " > ")
	if said == "quits" {
		event := r.event(in, person)
		event.Left = true
		r.submit(s, event)
		return nil
	}
	if said == "adds the bot" {
		event := r.event(in, person)
		event.From, event.Admin, event.Added = chat.User{}, false, true
		r.submit(s, event)
		return nil
	}
	if query, inline := strings.CutPrefix(said, "posts"); inline {
		answer := r.askInline(person, strings.TrimSpace(query))
		if len(answer.Results) == 0 {
			s.add(&post{Message: answer.Message, in: in.ID, how: "privately"})
		} else {
			s.add(&post{Message: answer.Results[0].Message, in: in.ID, id: onlyMessage, how: "posted"})
		}
		return nil
	}
	if !strings.HasPrefix(said, "[") {
		event := r.typed(s, in, person, strings.NewReplacer("CODE", r.code, "INVITATION", r.invitation).Replace(said))
		if about != "" {
			p, _, err := r.find(s, in.ID, about, "", false)
			if err != nil {
				return err
			}
			event.ReplyTo, event.ReplyAuthor = p.id, userNamed("me")
		}
		r.submit(s, event)
		return nil
	}
	label, age, _ := strings.Cut(said[1:], "]")
	p, press, err := r.find(s, in.ID, about, label, age == " old")
	if err != nil {
		return err
	}
	if code, isLink := strings.CutPrefix(press, privateLink); isLink {
		return r.speak(person, "group-dm", "/start "+code)
	}
	r.dormant.CompareAndSwap(in.ID, chat.ID(""))
	event := r.event(in, person)
	event.Message, event.Press, event.Answering = p.id, press, chat.FullAnswer
	if s.network == "group" {
		event.Answering = chat.Toast
	}
	r.submit(s, event)
	return nil
}

func (r *reading) askInline(person, query string) *chat.Answer {
	event := r.event(chat.Chat{ID: "queries", Kind: chat.SharedChat}, person)
	event.ID, event.Inline, event.Answering = "", &chat.InlineQuery{Text: query}, chat.FullAnswer
	outcome := <-r.stages["group"].inbox.Submit(event)
	r.must(outcome.Err)
	return outcome.Answer
}

func pressOf(p post, label string) string {
	for _, control := range controlsOf(p.Message) {
		if control.Label == label {
			return control.Data + control.URL
		}
	}
	return ""
}

func findPost(s *stage, in chat.ID, having, label string, oldest bool) (post, error) {
	posts := s.since(0)
	if !oldest {
		slices.Reverse(posts)
	}
	for _, p := range posts {
		if p.in == in && (oldest || !p.gone) && strings.Contains(p.Text.String(), having) && (label == "" || pressOf(p, label) != "") {
			return p, nil
		}
	}
	return post{}, fmt.Errorf("no message in %s has %q and the button %q", in, having, label)
}

func (r *reading) check(line string) error {
	verb, want, _ := strings.Cut(line, " ")
	var last post
	if len(r.fresh) > 0 {
		last = r.fresh[len(r.fresh)-1]
	}
	shown := slices.ContainsFunc(r.fresh, func(p post) bool {
		return strings.Contains(p.Text.String(), want) || p.Picture != nil && strings.Contains(p.Picture.Drawing, want)
	})
	var got string
	switch verb {
	case "=", "not":
		got, want = strconv.FormatBool(shown), strconv.FormatBool(verb == "=")
	case "nothing":
		got, want = strconv.Itoa(len(r.fresh)), "0"
	case "!":
		got, r.refusals = strings.Join(r.refusals, " "), nil
	case "posted", "edited", "answered", "privately":
		got, want = last.how, verb
	case "in":
		if slices.ContainsFunc(r.fresh, func(p post) bool { return string(p.in) == want }) {
			got = want
		}
	case "to":
		in, words, _ := strings.Cut(want, " ")
		if slices.ContainsFunc(r.fresh, func(p post) bool { return string(p.in) == in && strings.Contains(p.Text.String(), words) }) {
			got = want
		}
	case "pings":
		got = r.pinged()
	case "buttons":
		var labels []string
		for _, button := range slices.Concat(last.Buttons...) {
			labels = append(labels, button.Label)
		}
		got = strings.Join(labels, " | ")
	case "file":
		name, content, _ := strings.Cut(want, " ")
		if slices.ContainsFunc(r.fresh, func(p post) bool {
			return p.File != nil && p.File.Name == name && strings.Contains(string(p.File.Content), content)
		}) {
			got = want
		}
	case "picture":
		got = map[bool]string{true: "yes", false: "no"}[last.Picture != nil]
	case "game":
		got = r.gameFields(want)
	case "SELECT":
		sql, value, _ := strings.Cut(line, " -> ")
		got, want = query[string](r.club, sql), value
	default:
		return errors.New("not a check")
	}
	if got != want {
		return fmt.Errorf("got %q, want %q", got, want)
	}
	return nil
}

func (r *reading) pinged() string {
	var pinged []string
	for _, p := range r.fresh {
		for _, span := range p.Text {
			if span.Kind == chat.Ping {
				pinged = append(pinged, string(span.User.ID))
			}
		}
	}
	slices.Sort(pinged)
	return cmp.Or(strings.Join(slices.Compact(pinged), " "), "nobody")
}

// gameFields gives the present values of the fields that want names.
func (r *reading) gameFields(want string) string {
	g := r.latest(r.network, r.speaker)
	values := map[string]string{
		"id": strconv.FormatInt(int64(g.ID), 10), "black": g.Black, "white": g.White, "moves": g.Moves, "to_act": g.ToAct,
		"result": string(g.Result), "reason": string(g.Reason),
	}
	fields := strings.Fields(want)
	for i, field := range fields {
		name, _, _ := strings.Cut(field, "=")
		fields[i] = name + "=" + values[name]
	}
	return strings.Join(fields, " ")
}

func (r *reading) describe() string {
	var all strings.Builder
	for _, p := range r.fresh {
		fmt.Fprintf(&all, "(%s in %s) %s\n%s\n%v\n\n", p.how, p.in, p.Code, p.Text, p.Buttons)
	}
	return all.String()
}
