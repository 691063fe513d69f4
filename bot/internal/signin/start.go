package signin

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
)

// Start is what a public link to the live board names: a table, or 0, and the chat in which the link stood. Anyone can make up
// any, so it grants nothing.
type Start struct {
	Table table.ID
	Chat  room.ChatID
}

// DeepLinkPrefix goes before a Start in a link to the private chat.
const DeepLinkPrefix = "live-"

// String gives the form for a URL. Links stay in chats for good, so it never changes.
func (s Start) String() string { return fmt.Sprintf("%d-%d", s.Table, s.Chat) }

// ParseStart reads what String gives. Whatever it cannot read is 0.
func ParseStart(parameter string) Start {
	number := func(digits string) int64 {
		if n, err := strconv.ParseUint(digits, 10, 53); err == nil {
			return int64(n)
		}
		return 0
	}
	first, second, _ := strings.Cut(parameter, "-")
	return Start{Table: table.ID(number(first)), Chat: room.ChatID(number(second))}
}

// Community gives the chat that the start names, if that is a community's on a network. mustAsk is set unless its room has heard
// from the account, which has not left since, and has no other community: the platform then has to confirm that they are in it.
func (s Start) Community(tx *store.Tx, network chat.Network, account chat.UserID) (in room.Chat, found, mustAsk bool) {
	in = room.LoadChat(tx, s.Chat)
	if in.Network != network || in.Community == "" {
		return room.Chat{}, false, false
	}
	at := room.OfCommunity(tx, network, in.Community)
	member := room.LoadMember(tx, at, room.FindPerson(tx, network, account))
	return in, true, !member.Seen || member.Gone || room.IsLinked(tx, at)
}

// Denial is the code of the reason why someone is not let into a community's room.
type Denial string

// The denials.
const (
	NotInRoom         Denial = "not_in_room"
	MembershipUnknown Denial = "membership_unknown"
)

// AskPlatform asks whether an account is in a community, and gives "" if it is. It is slow work.
func AskPlatform(ctx context.Context, platform chat.Platform, community chat.CommunityID, account chat.UserID) Denial {
	checker, canTell := platform.(chat.MemberChecker)
	if !canTell {
		return NotInRoom
	}
	switch isMember, err := checker.IsMember(ctx, community, account); {
	case err != nil:
		return MembershipUnknown
	case !isMember:
		return NotInRoom
	}
	return ""
}
