package analysis

import (
	"fmt"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

func (m message) buttons() [][]chat.Button {
	var lines []chat.Button
	for i, line := range m.found.Lines {
		point := line.Moves[0].String()
		lines = append(lines, m.here(diagram.Letter(i)+" "+point, "point="+point))
	}
	if len(lines) > 0 {
		lines[0].Style = chat.Primary
	}
	// The steps come first, so that they stay under a thumb where there is no move to offer.
	rows := [][]chat.Button{m.steps(), lines, m.tools(), m.ways()}
	return slices.DeleteFunc(rows, func(row []chat.Button) bool { return len(row) == 0 })
}

// here gives a button that does something at the place.
func (m message) here(label, argument string) chat.Button {
	return command.Press{Line: varyLine(m.Call, m.id, m.moves, argument)}.Button(label)
}

// to gives the button that leads to the position after some moves. Going back past a variation's start returns to its game.
func (m message) to(label text.ID, moves int, by string) chat.Button {
	id, moves := m.id, min(max(moves, 0), len(m.line.Moves()))
	if m.isVariation() && moves <= m.fork.moves {
		id = m.fork.game
	}
	return m.Button(label, varyLine(m.Call, id, moves, "by="+by))
}

const leap = 5

// steps keeps each in its place even where it leads nowhere.
func (m message) steps() []chat.Button {
	if len(m.line.Moves()) == 0 {
		return nil
	}
	return []chat.Button{
		m.to("button.step_leap_back", m.moves-leap, "rewind"), m.to("button.step_back", m.moves-1, "back"),
		m.to("button.step_on", m.moves+1, "on"), m.to("button.step_leap", m.moves+leap, "leap"),
		m.to("button.step_end", len(m.line.Moves()), "end"),
	}
}

func (m message) tools() (row []chat.Button) {
	if !m.now.Over() {
		row = append(row, m.here(m.Label("button.analyse_other"), "by="+byPicking))
	}
	if lines := m.found.Lines; len(lines) > 0 && !lines[0].Proved && m.found.time < longestTime {
		by := byLonger
		if m.found.time >= longerTime {
			by = byLongest
		}
		row = append(row, m.here(m.Label("button.analyse_longer"), "by="+by))
	}
	if m.isVariation() {
		row = append(row, m.to("button.analyse_game", m.fork.moves, "game"))
	}
	return row
}

// longestLink is the most that every platform takes in a button.
const longestLink = 512

// ways lead on to other features, which answer in the open.
func (m message) ways() (row []chat.Button) {
	if !m.now.Over() && !m.private {
		stored := fmt.Sprintf("%s to=%d", m.id.Reference(), m.plays())
		explore := "explore rule=" + string(m.now.Settings().Rule)
		if word := notation.Of(m.now); word != "" {
			explore += " from=" + word
		}
		if len(explore) > command.MostButtonData {
			explore = "explore " + stored
		}
		row = append(row, m.Button("button.analyse_explore", explore), m.Button("button.play_xobot", "playfrom "+stored))
	}
	address := tableui.AnalysisURL(m.Scope, m.now)
	if len(address) <= longestLink && tableui.CanLinkTo(m.Abilities(m.Chat), address) {
		row = append(row, chat.Button{Label: m.Label("button.analyse_web"), URL: address})
	}
	return row
}

func (m message) freePoints() []game.Point {
	stones := m.now.Board()
	return diagram.PointsWhere(func(p game.Point) bool { return stones[p] == game.Empty })
}

// picker offers every free point, and the way back.
func (m message) picker() ([]chat.Menu, [][]chat.Button) {
	menus := picker.Menus(m.Printer, m.freePoints(),
		func(point string) chat.Button { return m.here(point, "point="+point) },
		func(half string) chat.Button { return m.here(half, "half="+half) })
	return menus, [][]chat.Button{{m.here(m.Label("button.cancel"), "by=cancel")}}
}
