package telegram

import (
	"fmt"
	"slices"

	"xobot/adapters/internal/utf16text"
	"xobot/bot/chat"
)

const (
	maxButtons    = 100
	maxRowButtons = 8
	// A phone shows about rowWidth characters across a keyboard, of which each button's edges take buttonEdges.
	rowWidth    = 34
	buttonEdges = 2
)

// keyboard lays out a message's controls. Its rows are never nil, which Telegram would refuse.
func keyboard(m chat.Message) (inlineKeyboard, error) {
	var rows [][]chat.Button
	for _, menu := range m.Menus {
		rows = append(rows, menuRows(menu.Options)...)
	}
	board, count := inlineKeyboard{Rows: [][]inlineButton{}}, 0
	for _, row := range append(rows, m.Buttons...) {
		var buttons []inlineButton
		for _, button := range row {
			buttons = append(buttons, inlineButton{Text: button.Label, Data: button.Data, URL: button.URL, Style: style(button.Style)})
		}
		if len(buttons) > 0 {
			board.Rows, count = append(board.Rows, buttons), count+len(buttons)
		}
	}
	if count > maxButtons {
		return inlineKeyboard{}, fmt.Errorf("%w: Telegram shows %d buttons, not %d", chat.ErrRejected, maxButtons, count)
	}
	return board, nil
}

// menuRows splits a menu's options into as few rows as keep the labels readable, of about equal length.
func menuRows(options []chat.Button) [][]chat.Button {
	if len(options) == 0 {
		return nil
	}
	widest := 0
	for _, option := range options {
		widest = max(widest, utf16text.Len(option.Label))
	}
	fitting := min(max(rowWidth/(widest+buttonEdges), 1), maxRowButtons)
	rows := (len(options) + fitting - 1) / fitting
	return slices.Collect(slices.Chunk(options, (len(options)+rows-1)/rows))
}

func style(s chat.ButtonStyle) string {
	switch s {
	case chat.Primary:
		return "primary"
	case chat.Dangerous:
		return "danger"
	default:
		return ""
	}
}
