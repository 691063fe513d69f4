package record

import (
	"bytes"
	"unicode/utf8"

	"xobot/game"
	"xobot/game/record/internal/input"
)

// readPos reads a .pos file, if that is what the input is. It has no signature, only its shape: a count,
// then just that many points, all different. Text loses that shape within a few bytes.
func readPos(text *input.Text) (Record, bool) {
	head := text.Peek(1)
	if len(head) == 0 || head[0] > game.Points {
		return Record{}, false
	}
	r, count := blank(), int(head[0])
	for n := 1; n <= count; n++ {
		head = text.Peek(n + 1)
		if len(head) <= n || bytes.IndexByte(head[1:n], head[n]) >= 0 {
			return Record{}, false
		}
		// Waiting for more would keep a pipe from getting its answer to a short first line.
		if head[n] == '\n' && n < count && text.Buffered() == n+1 && utf8.Valid(head) {
			return Record{}, false
		}
		if r.addFromTop(int(head[n])%game.Size, int(head[n])/game.Size, "") != nil {
			return Record{}, false
		}
	}
	head = text.Peek(count + 2)
	return r, len(head) == count+1 && !isMoveString(head)
}

func isMoveString(content []byte) bool {
	text := string(bytes.TrimSpace(content))
	return utf8.ValidString(text) && (text == "" || hasMoves(text) && new(blank()).addMoves(text) == nil)
}
