package table

import (
	"regexp"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/game"
)

// Commands gives the commands for starting and playing games.
func Commands() command.Registry {
	which := command.Param{Name: "table", Read: readNumber}
	marked := Param()
	someone := command.Param{Name: "person", Person: true}
	only := []command.Param{which}
	return command.Registry{
		{
			Name: "play", Aliases: []string{"challenge", "new"}, Section: command.Starting, Run: play,
			Params: append([]command.Param{{Name: "opponent", Person: true}}, termParams()...),
		},
		{Name: "join", Aliases: []string{"accept"}, Section: command.Starting, Params: only, Run: join},
		{Name: "decline", Section: command.Starting, Params: only, Run: decline},
		{Name: "rematch", Section: command.Starting, Params: only, Run: rematch},
		{Name: "power", Section: command.Starting, Run: setPower, Params: []command.Param{
			{Name: "power", Read: readPower, Invalid: "invalid_power", Suggest: suggestPowers},
		}},
		{Name: "amend", Params: append(termParams(), which), Run: amend},
		{Name: "solo", Params: only, Run: playXobotInstead},

		{Name: "move", Section: command.Playing, Run: move, Params: []command.Param{
			{Name: "point", Read: readPoints, Repeats: true, KeepsDigitsApart: true, Invalid: command.Code(game.InvalidMove), Suggest: suggestPoints},
			{Name: "number", Key: "declared", Read: readCount},
			marked,
		}},
		{Name: "pick", Run: pick, Params: []command.Param{{Name: "half", Read: readHalf}, marked}},
		{Name: "black", Section: command.Playing, Params: only, Run: doing(game.Action{Kind: game.TakeColour, Colour: game.Black})},
		{Name: "white", Section: command.Playing, Params: only, Run: doing(game.Action{Kind: game.TakeColour, Colour: game.White})},
		{Name: "swap", Section: command.Playing, Run: swap, Params: []command.Param{
			{Name: "instead", Choices: []string{string(game.PlaceTwo), string(game.OfferTen)}}, which,
		}},
		{Name: "offers", Section: command.Playing, Run: declare, Params: []command.Param{
			{Name: "number", Read: readCount}, marked,
		}},
		{Name: "pass", Section: command.Playing, Params: only, Run: doing(game.Action{Kind: game.Pass})},
		{Name: "undo", Section: command.Playing, Params: only, Run: undo},
		{Name: "draw", Section: command.Playing, Params: only, Run: askDraw},
		{Name: "resign", Section: command.Playing, Params: only, Run: resign},
		{Name: "concede", Params: only, Run: concede},
		{Name: "dismiss", Run: dismiss, EvenBanned: true},
		{Name: "abort", Aliases: []string{"cancel"}, Section: command.Playing, Params: only, Run: abort},
		{Name: "board", Section: command.Playing, Params: only, Run: board},
		{Name: "put", Run: put, Params: []command.Param{{Name: "point", Read: readPoints}, marked}},
		{Name: "courtesy", Params: only, Run: beCourteous},
		{Name: "newcomer", Params: only, Run: beTutored},

		{Name: "games", Section: command.AtTable, Run: listGames},
		{Name: "leave", Section: command.AtTable, Params: only, Run: leave},
		{Name: "watch", Section: command.AtTable, Params: only, Run: watch},
		{Name: "lock", Section: command.AtTable, Params: only, Run: setLock(true)},
		{Name: "unlock", Section: command.AtTable, Params: only, Run: setLock(false)},
		{Name: "invite", Section: command.AtTable, Params: []command.Param{someone, which}, Run: invite},
		{Name: "kick", Section: command.AtTable, Params: []command.Param{someone, which}, Run: kick},
		{Name: "say", Section: command.AtTable, Params: []command.Param{{Name: "remark", Verbatim: true}, marked}, Run: say},
		{Name: "history", Section: command.Club, Params: []command.Param{{Name: "person", Key: "whose_games", Person: true}}, Run: history},
	}
}

func termParams() []command.Param {
	return []command.Param{
		// Alone, "swap2" is the opening, so that "renju swap2" and "swap2 renju" agree.
		{Name: "game", Choices: gameTypeNames(), Unnamed: func(word string) bool { return word != "swap2" && word != "swap-2" }, Spellings: map[string]string{"gomoku": "classic", "standard": "classic"}},
		{Name: "opening", Choices: openingNames(), Spellings: map[string]string{
			"center": "centre", "soosorv8": "soosyrv8", "soosorv-8": "soosyrv8", "soosõrv8": "soosyrv8", "soosõrv-8": "soosyrv8",
			"soosyrv": "soosyrv8", "soosorv": "soosyrv8", "taraguchi": "taraguchi10",
		}},
		{Name: "time", Read: readClock, Suggest: suggestClocks},
		{Name: "mode", Choices: []string{"rated", "friendly"}, Spellings: map[string]string{"unrated": "friendly", "casual": "friendly"}},
		{Name: "turn", Choices: []string{string(hostFirst), string(hostSecond)}},
		{Name: "fouls", Choices: []string{"lose", "refuse"}},
		{
			Name: "undo", Choices: []string{undoAllowed, undoBarred}, Unnamed: func(word string) bool { return strings.HasSuffix(word, "undo") },
			Spellings: map[string]string{"on": undoAllowed, "yes": undoAllowed, "off": undoBarred, "no": undoBarred},
		},
		{Name: "access", Choices: []string{"locked"}},
		{Name: "listing", Choices: []string{"hidden"}},
	}
}

// SettingParams gives the parameters for a room's default game and clock, and for Xobot's greatest power.
func SettingParams() (gameType, clock, power command.Param) {
	return command.Param{Name: "game", Key: "default_game", Choices: gameTypeNames()},
		command.Param{Name: "time", Aliases: []string{"clock"}, Read: readClock, Suggest: suggestClocks},
		command.Param{Name: "power", Key: "max_power", Aliases: []string{"maxpower"}, Read: readPower}
}

var (
	tableNumber = regexp.MustCompile(`^#?(\d{1,15})$`)
	dayWord     = regexp.MustCompile(`days?$`)
)

// readNumber reads a table's number, and gives it with its "#".
func readNumber(word string) (string, bool) {
	return "#" + strings.TrimPrefix(word, "#"), tableNumber.MatchString(word)
}

// isMarked is for commands in which a number without "#" means something else.
func isMarked(word string) bool { return strings.HasPrefix(word, "#") }

func readCount(word string) (string, bool) {
	_, err := strconv.ParseUint(word, 10, 16)
	return word, err == nil
}

func readClock(word string) (string, bool) {
	clock, err := game.ParseClock(dayWord.ReplaceAllString(word, "d"))
	return clock.String(), err == nil
}

func suggestClocks(_ *command.Call, typed string) []chat.Choice {
	return suggestions(typed, readClock, "3+2", "5+3", "10+10", "30+30", "1d", "3d", "untimed")
}

// suggestions offers what has been typed, if that is a value, and the usual values that begin with it.
func suggestions(typed string, read func(string) (string, bool), usual ...string) []chat.Choice {
	typed = strings.ToLower(strings.Join(strings.Fields(typed), ""))
	var choices []chat.Choice
	_, whole := read(typed)
	if whole {
		choices = append(choices, chat.Choice{Label: typed, Value: typed})
	}
	for _, value := range usual {
		if strings.HasPrefix(value, typed) && (value != typed || !whole) {
			choices = append(choices, chat.Choice{Label: value, Value: value})
		}
	}
	return choices
}
