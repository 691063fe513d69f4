// Package studies is /studies: the trees of variations that people save, walk through, export and share in the chat.
package studies

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/ui/recordui"
)

// Feature gives the feature.
func Feature() feature.Feature {
	word := func(name string) command.Param { return command.Param{Name: name, Kind: command.FreeText} }
	study, node, page := savedstudy.Param(), word("node"), word("page")
	toPost := command.Param{Name: "post", Key: "study_to_post", Read: readNumber, Unnamed: command.Never, Suggest: suggest}
	return feature.Feature{
		Commands: command.Registry{
			{Name: "studies", Aliases: []string{"study"}, Section: command.Learning, Run: studies,
				Params: append(recordui.Params(), recordui.TitleParam(), toPost)},
			{Name: "studypage", Run: inPrivate(turnPage), Params: []command.Param{page}},
			{Name: "keepstudy", Run: keep, Params: []command.Param{savedrecord.Param()}},
			{Name: "walk", Run: walk, Params: []command.Param{study, node, page, word("by")}},
			{Name: "poststudy", OnPage: true, Run: command.On(savedstudy.NamedOwn, post), Params: []command.Param{study, node}},
			{Name: "managestudy", Run: inPrivate(command.On(savedstudy.NamedOwn, manage)),
				Params: []command.Param{study, node, word("do")}},
		},
		Tables: []string{"saved_studies"},
		Listeners: []feature.Listener{
			feature.On(feature.LinkOpened, followLink),
			feature.After(feature.Forgetting, func(s command.Scope, person room.PersonID) { savedstudy.Forget(s.Tx, person) }),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) {
				savedstudy.MergePeople(s.Tx, m.From, m.Into)
			}),
		},
	}
}

// studies saves the record that it is given, posts the study that it names, or else lists the speaker's.
func studies(c *command.Call) error {
	if c.Arg("post") != "" {
		study, err := savedstudy.Own(c, command.NumberArg[savedstudy.ID](c, "post"))
		if err != nil {
			return c.Refuse("no_such_study")
		}
		return post(c, study)
	}
	if given, err := recordui.With(c, saveUpload); given {
		return err
	}
	return inPrivate(listStudies)(c)
}
