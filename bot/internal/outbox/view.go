package outbox

import (
	"encoding/json"
	"regexp"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// ViewID is a View's number in the database.
type ViewID int64

// View is a message that is kept up to date, such as a game's board in one chat. The zero View is none.
type View struct {
	ID   ViewID
	Chat room.ChatID
	// Kind is a ViewKind, and Subject is the id of what the view shows.
	Kind    string
	Subject int64
	// Message is empty until the view has been posted. Posted orders a chat's views by when that was.
	Message  chat.MessageID
	Posted   int64
	pictured bool
	// LookOf is who last chose how its board looks, or 0.
	LookOf room.PersonID
	// WantsThread is set until a thread has been opened for it, or has turned out impossible.
	WantsThread bool
}

func loadViews(tx *store.Tx, where string, args ...any) []View {
	return store.All(tx, func(row store.Row, v *View) {
		row.Scan(&v.ID, &v.Chat, &v.Kind, &v.Subject, &v.Message, &v.Posted, &v.pictured, &v.LookOf, &v.WantsThread)
	}, `SELECT id, chat_id, kind, subject, message, posted, pictured, look_of, wants_thread FROM views WHERE `+where, args...)
}

func firstView(views []View) View { return append(views, View{})[0] }

// LoadView gives a view by its number.
func LoadView(tx *store.Tx, id ViewID) View { return firstView(loadViews(tx, `id = ?`, id)) }

// ViewAt gives the view that a message shows.
func ViewAt(tx *store.Tx, in room.ChatID, message chat.MessageID) View {
	if message == "" {
		return View{}
	}
	return firstView(loadViews(tx, `chat_id = ? AND message = ?`, in, message))
}

// NewestView gives the view that was added to a chat last.
func NewestView(tx *store.Tx, in room.ChatID) View {
	return firstView(loadViews(tx, `id = (SELECT max(id) FROM views WHERE chat_id = ?)`, in))
}

// ViewKind says which feature composes a view, and S is the id of what it shows. The names are stored, so they never
// change. A view has no foreign key to its subject: whoever deletes that must also remove its views.
type ViewKind[S ~int64] string

// In gives a subject's view in a chat.
func (k ViewKind[S]) In(tx *store.Tx, subject S, in room.ChatID) View {
	return firstView(loadViews(tx, `kind = ? AND subject = ? AND chat_id = ?`, k, subject, in))
}

// Add is In, and first makes the view if there is none. A new view is posted by its first refresh.
func (k ViewKind[S]) Add(tx *store.Tx, subject S, in room.ChatID) View {
	tx.Exec(`INSERT INTO views (kind, subject, chat_id) SELECT ?1, ?2, ?3
		WHERE NOT EXISTS (SELECT 1 FROM views WHERE kind = ?1 AND subject = ?2 AND chat_id = ?3)`, k, subject, in)
	return k.In(tx, subject, in)
}

// Of gives a subject's views, the oldest first.
func (k ViewKind[S]) Of(tx *store.Tx, subject S) []View {
	return loadViews(tx, `kind = ? AND subject = ? ORDER BY id`, k, subject)
}

// Chats gives the chats of Of.
func (k ViewKind[S]) Chats(tx *store.Tx, subject S) []room.ChatID {
	return list.Map(k.Of(tx, subject), func(v View) room.ChatID { return v.Chat })
}

// Among gives the views that some subjects have in some chats, in the order of the subjects' ids.
func (k ViewKind[S]) Among(tx *store.Tx, subjects []S, in []room.ChatID) []View {
	return loadViews(tx, `kind = ? AND subject IN (SELECT value FROM json_each(?)) AND +chat_id IN (SELECT value FROM json_each(?))
		ORDER BY subject`, k, store.List(subjects), store.List(in))
}

// Newest gives the views of this kind that were posted last in a chat. With -1 for most, it gives all.
func (k ViewKind[S]) Newest(tx *store.Tx, in room.ChatID, most int) []View {
	return loadViews(tx, `+kind = ? AND chat_id = ? ORDER BY posted DESC LIMIT ?`, k, in, most)
}

// Subject gives what a view shows if it is of this kind, and otherwise 0.
func (k ViewKind[S]) Subject(v View) S {
	if v.Kind != string(k) {
		return 0
	}
	return S(v.Subject)
}

// Pings is a set of people to notify, as bits that only the view's feature reads.
type Pings uint8

// Refresh has the view shown as it is at the time of delivery, by an edit if its message is still in sight. All the
// requests for a view that are waiting by then are delivered as one.
func (v View) Refresh(e env.Env) { v.request(e, false, 0) }

// Repost is Refresh by a new message, after which the old one is deleted.
func (v View) Repost(e env.Env, notify Pings) { v.request(e, true, notify) }

// Show is Refresh or, if anew is set, Repost.
func (v View) Show(e env.Env, anew bool) { v.request(e, anew, 0) }

func (v View) request(e env.Env, anew bool, notify Pings) {
	e.Tx.Exec(`INSERT INTO outbox (chat_id, at, view_id, anew, pings) VALUES (?, ?, ?, ?, ?)`, v.Chat, e.Now, v.ID, anew, notify)
}

// theMessage is the message of a chat that is only one. A view has it as its Message while that has taken its last update.
const theMessage chat.MessageID = "shown"

// Close queues the last words for a chat of one message, which is to show no view any more.
func Close(e env.Env, in room.ChatID, message Outgoing) { Replace(e, in, theMessage, message) }

// IsBehind reports whether a chat of one message has yet to show the view, or has refused its last update.
func (v View) IsBehind() bool { return v.Message != theMessage }

// IsPending reports whether a refresh of the view is yet to be delivered.
func (v View) IsPending(tx *store.Tx) bool {
	return store.Value[bool](tx, `SELECT 1 FROM outbox WHERE view_id = ?`, v.ID)
}

// Save stores the view's Message, LookOf and WantsThread.
func (v View) Save(tx *store.Tx) {
	tx.Exec(`UPDATE views SET message = ?, look_of = ?, wants_thread = ? WHERE id = ?`, v.Message, v.LookOf, v.WantsThread, v.ID)
}

// Remove forgets the view, and leaves its message in the chat.
func (v View) Remove(tx *store.Tx) { tx.Exec(`DELETE FROM views WHERE id = ?`, v.ID) }

// Withdraw removes the view, and its message too.
func (v View) Withdraw(e env.Env) {
	v.Remove(e.Tx)
	if v.Message != "" && v.Message != theMessage {
		Delete(e, v.Chat, v.Message)
	}
}

// Draft is a view's content as it is now.
type Draft struct {
	Outgoing Outgoing
	// Anew asks for a new message where an edit would have done.
	Anew bool
	// Revision comes back in the Receipt.
	Revision int
	// Thread, if set, is to be opened first. Composer.Threaded hears of it, and the view is composed again.
	Thread *Thread
}

// Thread is a chat that a view wants for itself.
type Thread struct {
	Name    string
	Members []chat.UserID
}

// Receipt reports that a Draft was delivered or given up on, or that the chat has refused a message Beside the view.
type Receipt struct {
	Revision int
	// Requested is when the oldest of the requests that the Draft serves was made.
	Requested time.Time
	// Unnotified are those whom the Draft was to notify, if it went to a chat of one message, where nothing can.
	Unnotified Pings
	// Aside is the message that was refused, or nil for a Draft.
	Aside *Outgoing
	// Failed is set if it was given up on, and Unreachable if that is because the chat is gone or the bot may not write there.
	Failed, Unreachable bool
}

// Composer hands each view to the feature that owns its kind. Package feature has the contracts.
type Composer interface {
	Compose(e env.Env, v View, notify Pings) Draft
	Shown(e env.Env, v View, receipt Receipt)
	Threaded(e env.Env, v View, thread chat.ID)
}

// MoveChat prepares a chat's views for its new id: their messages have stayed behind. duplicate, unless 0, is the
// chat that was recorded under the new id in the meantime, whose views take the place of the chat's own.
func MoveChat(tx *store.Tx, id, duplicate room.ChatID) {
	tx.Exec(`DELETE FROM views WHERE chat_id = ? AND (kind, subject) IN (SELECT kind, subject FROM views WHERE chat_id = ?)`,
		id, duplicate)
	tx.Exec(`UPDATE views SET chat_id = ?1, message = '' WHERE chat_id IN (?1, ?2)`, id, duplicate)
}

// MergeChat moves a chat's views to another that shares its messages, except for those that it has already. It reports
// whether there were any.
func MergeChat(e env.Env, from, into room.ChatID) bool {
	doubles := loadViews(e.Tx, `chat_id = ? AND (kind, subject) IN (SELECT kind, subject FROM views WHERE chat_id = ?)`, from, into)
	for _, v := range doubles {
		v.Withdraw(e)
	}
	return e.Tx.Exec(`UPDATE views SET chat_id = ? WHERE chat_id = ?`, into, from) > 0 || len(doubles) > 0
}

// MergePeople has the boards that look as one person likes follow another's settings.
func MergePeople(tx *store.Tx, from, into room.PersonID) {
	tx.Exec(`UPDATE views SET look_of = ? WHERE look_of = ?`, into, from)
}

// ForgetName takes a person's name or handle out of the messages that wait to be sent to their room or to a private chat.
// A picture or file that has it is left out.
func ForgetName(tx *store.Tx, m room.Member) {
	inText := regexp.MustCompile(`(?i)(^|\PL)` + regexp.QuoteMeta(m.Name) + `($|\PL)`)
	// These are a name in SGF, JSON or CSV, and in a line of an import's preview.
	name := regexp.QuoteMeta(m.Name)
	asValue := regexp.MustCompile(`(P[BW]\[|[:\[,]"|,'?)` + name + `(\]|"[^:]|,)|[\n ：]` + name + `([:：]| [·=])`)
	for _, id := range store.Column[int64](tx, `SELECT id FROM outbox WHERE letter != ''`) {
		to := room.LoadChat(tx, store.Value[room.ChatID](tx, `SELECT chat_id FROM outbox WHERE id = ?`, id))
		if !to.Private && room.OfCommunity(tx, to.Network, to.Community) != m.Room {
			continue
		}
		message, err := decode(tx, id, store.Value[string](tx, `SELECT letter FROM outbox WHERE id = ?`, id))
		if err != nil {
			continue
		}
		for i, span := range message.Text {
			if span.Kind == chat.Quoted && span.Value == m.Name || room.FindPerson(tx, to.Network, span.User.ID) == m.Person {
				message.Text[i] = chat.Span{Value: text.In(room.ChatLanguage(tx, to.ID)).Label("name.former")}
			} else if span.Kind == chat.Quoted {
				message.Text[i].Value = inText.ReplaceAllString(span.Value, "${1}…${2}")
			}
		}
		if figure, _ := json.Marshal(message.Figure); asValue.Match(figure) {
			message.Figure = nil
		}
		if message.File != nil && !message.File.Animation && asValue.Match(message.File.Content) {
			message.File = nil
		}
		letter, file := encode(tx, message)
		tx.Exec(`UPDATE outbox SET letter = ?1, file = ?2 WHERE id = ?3 AND letter != ?1`, letter, file, id)
	}
}
