package bot

import (
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/screen"
	"xobot/bot/live"
)

func TestALessonGoesOnBetweenTheChatAndTheLiveBoard(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /learn 4x3 | i8")
	ann := r.visit("ann", live.Place{Screen: live.LessonScreen})
	ann.sees("bi8 wj8")
	stale := ann.look().Screen.Revision
	ann.plays("i6")
	if s := ann.look().Screen; s.Ending != screen.Lost || s.Move != nil || len(s.Board.Winning) != 5 {
		t.Errorf("a mistake is shown as %+v", s)
	}
	if answer := ann.press("drill i7", stale); answer.Refusal != "stale_button" {
		t.Errorf("a move for an earlier position gets %+v", answer)
	}
	r.steps("  SELECT count(*) FROM views -> 0", "ann: /learn retry", "  = White must block at j8.", "ann: i7")
	if s := ann.look().Screen; s.Ending != screen.Won || !strings.HasSuffix(s.Fields[0].Options[4].Label, "✓") {
		t.Errorf("a lesson that was passed in the chat is shown as %+v", s)
	}
}

func TestALessonInASharedChatIsAPrivateReplyThatReplacesItself(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	s, in := r.place("shared", "ann")
	event := r.event(in, "ann")
	event.Command, event.Answering = &chat.Invocation{Name: "learn"}, chat.FullAnswer
	r.during(func() { r.submit(s, event) })
	r.steps("  = lesson 1 of 11", "  privately",
		"ann in shared: [B · j8]", "  = That is a win!", "  SELECT count(*) FROM views -> 0")
	if posts := s.since(0); len(posts) != 2 || !posts[0].gone {
		t.Errorf("the first board has not been replaced: %+v", posts)
	}
	r.steps("bob in group-dm: /start", "bob in group-shared: /learn", "  ! learn_in_private", "  in group-dm-bob")
}
