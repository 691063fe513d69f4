// Package savedstudy keeps the trees of variations that people have saved, for the chat and the analysis board alike.
package savedstudy

import (
	"crypto/rand"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/game/record"
)

// ID is a study's number, which is good only for its owner.
type ID int64

// Token lets anyone read a study. It is in lower case, as a command's arguments are.
type Token string

// docs/limits.md states these.
const (
	MostOfPerson = 100
	MostMoves    = 50_000
	// MostBytes bounds a study as SGF, so that its export can be read again as an upload.
	MostBytes   = 1 << 20
	TitleLength = 80
)

// Study is a saved study without its tree.
type Study struct {
	ID    ID
	Owner room.PersonID
	// Token is "" while the study has no link.
	Token Token
	// Title is anyone's text, and may be empty.
	Title string
	// Bytes is the size of its SGF.
	Moves, Bytes int
	// Revision counts the times that it has been saved.
	Revision int
	SavedAt  time.Time
}

// Packed is a tree as it is stored.
type Packed struct {
	title, sgf string
	moves      int
}

// Pack prepares a tree for Save. It takes time with the tree's size, and needs no transaction. The error is the record's.
func Pack(t record.Tree) (Packed, error) {
	t.Title = text.Tidy(t.Title[:min(len(t.Title), 8*TitleLength)], TitleLength)
	var sgf strings.Builder
	err := t.WriteSGF(&sgf)
	return Packed{t.Title, sgf.String(), len(t.Nodes) - 1}, err
}

// SGF gives the tree as Unpack takes it.
func (p Packed) SGF() string { return p.sgf }

// Fits reports whether the tree is small enough for a study.
func (p Packed) Fits() bool { return p.moves <= MostMoves && len(p.sgf) <= MostBytes }

// Cost is what it costs of the budget for study to read a tree of some bytes.
func Cost(bytes int) time.Duration {
	return 20*time.Millisecond + time.Duration(bytes)*time.Microsecond/4
}

// Unpack reads what SGF gives. It takes time with the tree's size.
func Unpack(sgf string) (t record.Tree, err error) {
	for t, err = range record.ReadTrees(strings.NewReader(sgf), MostMoves) {
		break
	}
	return t, err
}

// Add saves a new study of the speaker's, which has no link yet.
func Add(c *command.Call, p Packed) (Study, error) {
	if err := p.checkSize(c); err != nil {
		return Study{}, err
	}
	if store.Value[int](c.Tx, `SELECT count(*) FROM saved_studies WHERE owner_id = ?`, c.Person) >= MostOfPerson {
		return Study{}, c.Refuse("too_many_studies", text.Int("most", MostOfPerson))
	}
	return Own(c, store.Value[ID](c.Tx, `INSERT INTO saved_studies (owner_id, title, moves, revision, saved_at, sgf)
		VALUES (?, ?, ?, 1, ?, ?) RETURNING id`, c.Person, p.title, p.moves, c.Now, p.sgf))
}

// Replace gives a study another tree.
func (s Study) Replace(c *command.Call, p Packed) (Study, error) {
	if err := p.checkSize(c); err != nil {
		return s, err
	}
	c.Tx.Exec(`UPDATE saved_studies SET title = ?, moves = ?, revision = revision + 1, saved_at = ?, sgf = ? WHERE id = ?`,
		p.title, p.moves, c.Now, p.sgf, s.ID)
	return Own(c, s.ID)
}

func (p Packed) checkSize(c *command.Call) error {
	if !p.Fits() {
		return RefuseSize(c.Scope)
	}
	return nil
}

// RefuseSize gives the refusal of a tree that is too large for a study.
func RefuseSize(s command.Scope) *command.Refusal {
	return s.Refuse("study_too_large", text.Int("moves", MostMoves), text.Int("megabytes", MostBytes>>20))
}

const selectStudies = `SELECT id, owner_id, coalesce(token, ''), title, moves, octet_length(sgf), revision, saved_at
	FROM saved_studies `

func scan(row store.Row, s *Study) {
	row.Scan(&s.ID, &s.Owner, &s.Token, &s.Title, &s.Moves, &s.Bytes, &s.Revision, &s.SavedAt)
}

// Own gives one of the speaker's studies.
func Own(c *command.Call, id ID) (Study, error) {
	for _, s := range store.All(c.Tx, scan, selectStudies+`WHERE id = ? AND owner_id = ?`, id, c.Person) {
		return s, nil
	}
	return Study{}, c.Refuse("study_gone")
}

// Shared gives the study that a token is for.
func Shared(tx *store.Tx, token Token) (Study, bool) {
	for _, s := range store.All(tx, scan, selectStudies+`WHERE token = ?`, token) {
		return s, true
	}
	return Study{}, false
}

// Of lists a person's studies, the last saved first.
func Of(tx *store.Tx, person room.PersonID) []Study {
	return store.All(tx, scan, selectStudies+`WHERE owner_id = ? ORDER BY saved_at DESC, id DESC`, person)
}

// SGF gives the study's tree.
func (s Study) SGF(tx *store.Tx) string {
	return store.Value[string](tx, `SELECT sgf FROM saved_studies WHERE id = ?`, s.ID)
}

// Share gives the study a link, unless it has one.
func (s *Study) Share(tx *store.Tx) {
	if s.Token == "" {
		s.Token = Token(strings.ToLower(rand.Text()))
		tx.Exec(`UPDATE saved_studies SET token = ? WHERE id = ?`, s.Token, s.ID)
	}
}

// Withdraw ends the study's link for good. To share it again makes another.
func (s *Study) Withdraw(tx *store.Tx) {
	s.Token = ""
	tx.Exec(`UPDATE saved_studies SET token = NULL WHERE id = ?`, s.ID)
}

// Delete deletes the study.
func (s Study) Delete(tx *store.Tx) { tx.Exec(`DELETE FROM saved_studies WHERE id = ?`, s.ID) }

// Forget deletes a person's studies.
func Forget(tx *store.Tx, person room.PersonID) {
	tx.Exec(`DELETE FROM saved_studies WHERE owner_id = ?`, person)
}

// MergePeople gives one person's studies to another, who keeps them all even beyond MostOfPerson.
func MergePeople(tx *store.Tx, from, into room.PersonID) {
	tx.Exec(`UPDATE saved_studies SET owner_id = ? WHERE owner_id = ?`, into, from)
}
