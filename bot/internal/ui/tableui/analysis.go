package tableui

import (
	"net/url"
	"regexp"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/live"
	"xobot/game"
)

// StudyURL gives the address at which anyone can read a shared study, or "" if there is no live board.
func StudyURL(s command.Scope, token savedstudy.Token) string {
	return analysisURL(s, url.Values{"study": {string(token)}})
}

// AnalysisURL gives the address of the analysis board with a game's moves, or "" if there is no live board. It signs nobody in.
func AnalysisURL(s command.Scope, g *game.Game) string {
	return analysisURL(s, url.Values{"rule": {string(g.Settings().Rule)}, "position": {notation.Of(g)}})
}

// analysisURL puts what is to be shown into the fragment, which no browser sends to a server or its log.
func analysisURL(s command.Scope, shown url.Values) string {
	if s.Bot.LiveBoard == nil {
		return ""
	}
	address, err := s.Bot.LiveBoard.PublicURL()
	if err != nil {
		return ""
	}
	return address + live.AnalysisPath + "#" + shown.Encode()
}

// CanLinkTo reports whether a chat takes a button that leads to an address. A platform may refuse a whole message for one that
// leads to a host such as localhost.
func CanLinkTo(abilities chat.Abilities, address string) bool {
	return abilities.LinkButtons && dottedHost.MatchString(address)
}

var dottedHost = regexp.MustCompile(`^\w+://[^/]+\.`)

// ShownPosition gives the game on the analysis board that a call comes from.
func ShownPosition(c *command.Call) (*game.Game, error) { return PositionAt(c, c.Page.Place.Analysis) }

// PositionAt gives the game that an analysis board has asked about. That a move is illegal, as after a foul, is help too, so it
// says so only if fair play allows.
func PositionAt(c *command.Call, shown live.Analysis) (*game.Game, error) {
	g, illegal := notation.Replay(game.Rule(shown.Rule), shown.Position)
	if g == nil || !slices.Contains(game.Rules(), game.Rule(shown.Rule)) {
		return nil, c.Refuse("stale_button")
	}
	if err := fairplay.Check(c.Env, c.Speaker, fairplay.Question{Game: g, About: fairplay.Analysed}); err != nil {
		return nil, c.Bot.Explain(c, err)
	}
	if illegal != nil {
		return nil, c.Refuse("illegal_line", text.Part("cause", diagram.Fault(c.Printer, illegal, nil)))
	}
	return g, nil
}
