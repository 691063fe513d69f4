package savedstudy

import (
	"strconv"

	"xobot/bot/internal/command"
)

// Param is the parameter by which a button names a study.
func Param() command.Param { return command.Param{Name: "study", Kind: command.FreeText} }

// NamedOwn gives the speaker's study whose number a call names.
func NamedOwn(c *command.Call) (Study, error) { return Own(c, command.NumberArg[ID](c, "study")) }

// NamesToken reports whether a call names its study by a token. Otherwise the study may be private.
func NamesToken(c *command.Call) bool {
	_, err := strconv.ParseInt(c.Arg("study"), 10, 64)
	return err != nil
}

// Named gives the study that a call names: anyone's by its token, or the speaker's by its number.
func Named(c *command.Call) (Study, error) {
	if !NamesToken(c) {
		return NamedOwn(c)
	}
	if s, found := Shared(c.Tx, Token(c.Arg("study"))); found {
		return s, nil
	}
	return Study{}, c.Refuse("study_gone")
}
