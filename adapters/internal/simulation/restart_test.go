package simulation

import "testing"

func TestTheChatTakesOverFromPagesAtARestart(t *testing.T) {
	s, vic, _ := gameOnPages(t)
	s.playOn(vic)
	if _, shown := s.presentBoard(s.state.games[1], "Cat"); shown {
		t.Fatal("the chat has not been left behind")
	}
	s.start(s.stop())
	s.wait(0)
	if _, shown := s.presentBoard(s.state.games[1], "Cat"); !shown {
		t.Error("the chat is still behind")
	}
}
