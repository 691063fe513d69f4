package discord

import (
	"github.com/bwmarrin/discordgo"

	"xobot/adapters/internal/utf16text"
	"xobot/bot/chat"
)

const (
	maxButtonLabel = 80
	maxOptionLabel = 100
	maxPlaceholder = 150
)

// controls lays out a message's menus and buttons as rows of components.
func controls(message chat.Message) []discordgo.ActionsRow {
	rows := []discordgo.ActionsRow{}
	for _, menu := range message.Menus {
		if len(menu.Options) == 0 {
			continue
		}
		list := discordgo.SelectMenu{
			CustomID: "menu:" + menu.Options[0].Data, Placeholder: utf16text.Truncate(menu.Prompt, maxPlaceholder),
		}
		for _, option := range menu.Options {
			label := utf16text.Truncate(option.Label, maxOptionLabel)
			list.Options = append(list.Options, discordgo.SelectMenuOption{Label: label, Value: option.Data})
		}
		rows = append(rows, discordgo.ActionsRow{Components: []discordgo.MessageComponent{list}})
	}
	for _, buttons := range message.Buttons {
		var row discordgo.ActionsRow
		for _, button := range buttons {
			row.Components = append(row.Components, buttonOf(button))
		}
		if len(buttons) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

func buttonOf(button chat.Button) discordgo.Button {
	label := utf16text.Truncate(button.Label, maxButtonLabel)
	if button.URL != "" {
		return discordgo.Button{Label: label, URL: button.URL, Style: discordgo.LinkButton}
	}
	return discordgo.Button{Label: label, CustomID: button.Data, Style: buttonStyle(button.Style)}
}

func buttonStyle(style chat.ButtonStyle) discordgo.ButtonStyle {
	switch style {
	case chat.Primary:
		return discordgo.PrimaryButton
	case chat.Dangerous:
		return discordgo.DangerButton
	default:
		return discordgo.SecondaryButton
	}
}
