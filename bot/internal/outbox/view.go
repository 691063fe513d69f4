package outbox

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// ViewID is a message that is kept up to date, such as a game's board in one chat.
type ViewID int64

// Update asks for a view to be shown as it is at the time of delivery. All the updates of a view that
// are waiting then are delivered as one.
type Update struct {
	View ViewID
	// Anew posts a new message, and deletes the old one, where an edit would have done.
	Anew bool
	// Pings is a set of people to notify, as bits that only the view's owner reads. It implies Anew.
	Pings uint8
}

// Refresh queues an update.
func Refresh(tx *store.Tx, now time.Time, in room.ChatID, update Update) {
	tx.Exec(`INSERT INTO outbox (chat_id, at, view_id, anew, pings) VALUES (?, ?, ?, ?, ?)`,
		in, now, update.View, update.Anew, update.Pings)
}

// Draft is a view as it is now.
type Draft struct {
	Outgoing Outgoing
	// Anew is as in an Update.
	Anew bool
	// Revision comes back in the Receipt.
	Revision int
	// Thread, if set, is to be opened first. Views.Threaded hears of it, and the update is composed again.
	Thread *Thread
}

// Thread is a chat that a view wants for itself.
type Thread struct {
	Name    string
	Members []chat.UserID
}

// Receipt reports that a Draft was delivered, or given up on.
type Receipt struct {
	View     ViewID
	Revision int
	// Unreachable is set if the chat is gone, or the bot may not write there.
	Unreachable bool
}

// Views is the owner of the views.
type Views interface {
	// Compose gives a view's present content. It must not write.
	Compose(tx *store.Tx, now time.Time, update Update) Draft
	// Shown is called once for each Draft that leaves the outbox, if its view still exists.
	Shown(tx *store.Tx, now time.Time, receipt Receipt)
	// Threaded is called with the thread that a Draft asked for, or with "" if there can be none.
	Threaded(tx *store.Tx, now time.Time, view ViewID, parent room.Chat, thread chat.ID)
}

// ViewAt gives the view that a message shows, or 0.
func ViewAt(tx *store.Tx, in room.ChatID, message chat.MessageID) ViewID {
	return store.Value[ViewID](tx, `SELECT id FROM views WHERE chat_id = ? AND message = ? AND message != ''`, in, message)
}

// ForgetMessage records that a view's message is gone, so that its next update posts a new one.
func ForgetMessage(tx *store.Tx, view ViewID) {
	tx.Exec(`UPDATE views SET message = '' WHERE id = ?`, view)
}

// Withdraw removes a view, and its message.
func Withdraw(tx *store.Tx, now time.Time, view ViewID) {
	var in room.ChatID
	var message chat.MessageID
	if tx.First(`DELETE FROM views WHERE id = ? RETURNING chat_id, message`, view).Scan(&in, &message) && message != "" {
		Delete(tx, now, in, message)
	}
}
