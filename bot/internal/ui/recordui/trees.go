package recordui

import (
	"bytes"
	"iter"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"

	"xobot/bot/chat"
	"xobot/bot/internal/savedstudy"
	"xobot/game/record"
)

// charsets has what RenLib writes on a Windows of each language, where that is not package record's default.
var charsets = map[chat.Language]encoding.Encoding{"ru": charmap.Windows1251, "ja": japanese.ShiftJIS, "ko": korean.EUCKR}

// Trees reads a record within a study's limits. A RenLib library names no charset, so it is taken to be in its reader's.
func Trees(content []byte, reader chat.Language) iter.Seq2[record.Tree, error] {
	if charset := charsets[reader]; charset != nil {
		return record.ReadTreesIn(bytes.NewReader(content), savedstudy.MostMoves, charset)
	}
	return record.ReadTrees(bytes.NewReader(content), savedstudy.MostMoves)
}
