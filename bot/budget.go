package bot

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
)

// charge counts an event against the budgets for commands, and reports whether they allow it. If not, the
// refusal is nil where it has been said already and saying it again would fill the chat. request is nil
// for a command that could not be read.
func (h *handling) charge(s command.Scope, request *command.Request) (allowed bool, refusal *command.Refusal) {
	network, event := h.platform.Network(), h.event
	if h.resume != nil || h.platform.Abilities(event.Chat.ID).Unmetered {
		return true, nil
	}
	payer := quota.Payer{Person: room.FindPerson(s.Tx, network, event.From.ID)}
	switch {
	case event.From.ID == "":
		payer.Account = chat.UserID(event.Chat.Community)
	case payer.Person == 0:
		payer.Account = event.From.ID
	}
	// Other people's flood must stop neither a game nor the moderator who would end it.
	if request == nil || !request.Command.Moderators && !isForAGame(request) {
		payer.Room = room.OfCommunity(s.Tx, network, event.Chat.Community)
	}
	wait := h.bot.limits.Spend(s.Now, quota.Commands, payer, 1)
	if wait > 0 && (event.Answering != chat.NoAnswer || h.bot.limits.MayTell(s.Now, quota.Commands, payer)) {
		refusal = s.Refuse("commands_budget")
	}
	return wait == 0, refusal
}

func isForAGame(request *command.Request) bool {
	section := request.Command.Section
	return section == command.Playing || section == command.ButtonOnly || request.Command.Name == "join"
}
