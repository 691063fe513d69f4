package studies

import (
	"fmt"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// action is what a button of the owner's does to a study.
type action string

const (
	showChoices action = "choices"
	export      action = "export"
	makeLink    action = "link"
	withdraw    action = "withdraw"
	askToDelete action = "ask"
	reallyErase action = "delete"
)

// manage offers what only a study's owner can do, and does it. The node is the position that a post would show.
func manage(c *command.Call, s savedstudy.Study) error {
	switch action(c.Arg("do")) {
	case export:
		return job.Read(c, savedstudy.Cost(s.Bytes), command.On(savedstudy.NamedOwn, exportSGF))
	case makeLink:
		s.Share(c.Tx)
	case withdraw:
		s.Withdraw(c.Tx)
		return offerChoices(c, s, command.Replacing, c.Text("studies.withdrawn"))
	case askToDelete:
		return c.Answer(command.Replacing, text.Lines(summary(c, s), c.Text("analysis_page.erase_sure")), []chat.Button{
			command.Styled(chat.Dangerous, reallyErase.button(c, s, "button.study_delete_yes")), showChoices.button(c, s, "button.cancel"),
		})
	case reallyErase:
		s.Delete(c.Tx)
		return showPage(c, command.Replacing, 0, c.Text("studies.deleted", text.Part("title", title(c.Printer, s))))
	case showChoices:
	default:
		// The button is under a board, which stays.
		return offerChoices(c, s, command.Private, nil)
	}
	return offerChoices(c, s, command.Replacing, nil)
}

func (a action) button(c *command.Call, s savedstudy.Study, label text.ID) chat.Button {
	return sameNode(c, fmt.Sprintf("managestudy %d do=%s", s.ID, a)).Button(c.Label(label))
}

// sameNode gives the press that carries on the call's node, and the revision that it is a node of.
func sameNode(c *command.Call, line string) command.Press {
	return command.Press{Line: fmt.Sprintf("%s node=%d", line, command.NumberArg[int](c, "node")), Stamp: c.Stamp}
}

func offerChoices(c *command.Call, s savedstudy.Study, mode command.Mode, news chat.Text) error {
	var sharing []chat.Button
	var howToPost, link chat.Text
	if !c.IsUnseen() {
		sharing = append(sharing, sameNode(c, fmt.Sprintf("poststudy %d", s.ID)).Button(c.Label("analysis_page.post")))
	} else {
		howToPost = tellHowToPost(c, s)
	}
	readers, address := c.Text("analysis_page.not_shared"), tableui.StudyURL(c.Scope, s.Token)
	switch {
	case s.Token != "":
		readers = c.Text("studies.shared")
		sharing = append(sharing, withdraw.button(c, s, "analysis_page.withdraw"))
		if address != "" {
			link = text.Code(address)
		}
	case address != "":
		sharing = append(sharing, makeLink.button(c, s, "analysis_page.make_link"))
	}
	return c.Answer(mode, text.Paragraphs(news, summary(c, s), text.Lines(readers, link), howToPost),
		append(command.Rows(sharing, 2), []chat.Button{
			export.button(c, s, "button.study_export"), askToDelete.button(c, s, "button.study_delete"),
		})...)
}

func exportSGF(c *command.Call, s savedstudy.Study) error {
	c.Reply = command.NewReply(command.Private, summary(c, s))
	c.Reply.File = &chat.File{Name: fmt.Sprintf("xobot-study-%d.sgf", s.ID), Content: []byte(s.SGF(c.Tx))}
	return nil
}
