package fault

import "slices"

// Kind is one cause of a fault.
type Kind struct {
	// Code never changes, since programs rely on it.
	Code string
	// english has places for an Error's {text}, {value} and {detail}.
	english string
}

var codes []string

func kind(code, english string) Kind {
	codes = append(codes, code)
	return Kind{code, english}
}

// Codes lists those of all the kinds.
func Codes() []string { return slices.Sorted(slices.Values(codes)) }

// The faults of any input.
var (
	Other        = kind("other", "{detail}")
	ReadFailed   = kind("read_failed", "reading failed: {detail}")
	NotText      = kind("not_text", "this is neither text nor a whole .pos file")
	LongLine     = kind("long_line", "the line is longer than 64 KB")
	NotARecord   = kind("not_a_record", "{text} is not a move or a known kind of record")
	NotASize     = kind("not_a_size", "{text} is not a board size")
	WrongSize    = kind("wrong_size", "the board is {value}, and only 15x15 is played here")
	TooManyMoves = kind("too_many_moves", "the game has more than {value} moves")
	NotUTF8      = kind("not_utf8", "the line cannot be read, and is not in UTF-8: save the file as UTF-8")
	BareLink     = kind("bare_link", "the link does not carry the game's moves: open it, and paste the moves themselves")
	OtherRule    = kind("other_rule", "the game's rule is {text}, which is not played here")
	NoMoves      = kind("no_moves", "the record has tags, but no moves")
	CutRecord    = kind("cut_record", "the record is cut off before its end")
	SharedLine   = kind("shared_line", "another game follows on this line: give each a line of its own")
	NoHeader     = kind("no_header", "these moves need the lines that stood above them, to tell whether they count from 0 or 1")
	MoveCount    = kind("move_count", "the record does not have as many moves as it says ({value})")
)

// The faults in how a move or a board is written.
var (
	NotAMove    = kind("not_a_move", "{text} is not a move")
	NotANumber  = kind("not_a_move_number", "{text} is not a move or its number")
	NotAPoint   = kind("not_a_point", "{text} is not a point from a1 to o15")
	OffBoard    = kind("off_board", "{text} is not a point on a 15x15 board")
	NotOffsets  = kind("not_offsets", "{text} is not a pair of offsets")
	NotAPSQMove = kind("not_a_psq_move", "{text} is not a move such as 8,8,0")
	WrongDigit  = kind("wrong_digit", "digit {value} of the board is {text}, not 0, 1 or 2")
	DigitCount  = kind("digit_count", "the board has {value} digits, and a 15x15 one has 225")
	WrongColour = kind("wrong_colour", "it is marked with the wrong colour: Black begins, and the colours take turns")
	StrangeSign = kind("strange_sign", "{text} is not a stone or an empty point")
	RowLength   = kind("row_length", "this row of the board has {value} points, and not 15")
)

// The faults of SGF and XML.
var (
	LargeGame       = kind("large_game", "the game is larger than 1 MB")
	Unclosed        = kind("unclosed", `the game lacks its closing ")"`)
	AfterClosing    = kind("after_closing", `these moves come after the game's closing ")"`)
	OutsideProperty = kind("outside_property", "{text} stands outside any property")
	NoValue         = kind("no_value", "{text} has no value in [ ]")
	UnclosedValue   = kind("unclosed_value", `a "[" is never closed`)
	NoProperty      = kind("no_property", "a value has no property name")
	TooDeep         = kind("too_deep", "variations nest more than {value} deep")
	OtherGame       = kind("other_game", "GM is {text}, which is not gomoku or renju")
	BlackTwice      = kind("black_twice", "black moves twice in a row")
	WhiteTwice      = kind("white_twice", "white moves twice in a row")
	LateSetUp       = kind("late_setup", "stones are set up after move {value}, and can be only before the first")
	SetUpOffBoard   = kind("setup_off_board", "the set-up stone {text} is not on a 15x15 board")
	TooManySteps    = kind("too_many_steps", "the opening has too many steps")
	NotAStep        = kind("not_a_step", "{text} is not a step of an opening")
	LargeElement    = kind("large_element", "an XML element is larger than 1 MB")
	MalformedXML    = kind("malformed_xml", "the XML is malformed")
	NoXMLGame       = kind("no_xml_game", "the XML holds no RenjuNet game")
	UnclosedXMLGame = kind("unclosed_xml_game", "the game lacks its </game>")
)

// The faults of trees.
var (
	TooManyNodes = kind("too_many_nodes", "the tree has more than {value} moves in all its variations")
	OtherSetUp   = kind("other_setup", "a variation starts from other set-up stones than the first line")
	NewerLibrary = kind("newer_library", "the library is of RenLib format {value}, and only those up to 3.4 are read")
	CutLibrary   = kind("cut_library", "the library is cut off after {value} bytes")
	AfterLibrary = kind("after_library", "the library is damaged: its tree ends after {value} bytes, and the file goes on")
	NotATree     = kind("not_a_tree", "node {value} of the tree is out of order")
	StrayNote    = kind("stray_note", "a comment or a label is outside the tree or off the board")
)

// What the rules do not allow.
var (
	BadSettings  = kind("bad_settings", "{detail}")
	Taken        = kind("taken", "{value} is already taken")
	AfterEnd     = kind("after_end", "{detail}")
	PassInGomoku = kind("pass_in_gomoku", "a pass is allowed only in renju, and the rule is {detail}")
	EarlyPass    = kind("early_pass", "a pass is not allowed until six stones are down")
	Forbidden    = kind("forbidden", "{value} is not allowed ({detail})")
	NotAllowed   = kind("not_allowed", "{detail}")
)

// What cannot be written.
var (
	UnknownFormat = kind("unknown_format", "unknown format {text}")
	MoveOffBoard  = kind("move_off_board", "the record has a move that is off the board")
	SetUpInMoves  = kind("setup_in_moves", "a move string cannot hold set-up stones")
	SetUpInPSQ    = kind("setup_in_psq", "PSQ cannot hold set-up stones")
	PassInPSQ     = kind("pass_in_psq", "PSQ cannot hold a pass, and move {value} is one")
)
