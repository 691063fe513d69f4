package main

import "github.com/alecthomas/kong"

// longHelp has the help texts that are too long for a struct tag, which cannot be split across lines.
var longHelp = kong.Vars{
	"everyHelp":  "The time between backups, such as 12h or 7d; 0 for none",
	"keepHelp":   "How many scheduled backups are kept, or all",
	"startHelp":  "Run on simulated time from, say, 2027-01-10T12:00:00Z. Lines like +90s, +3m and +31d advance it.",
	"engineHelp": "A Gomocup engine to play for Xobot from 8 ms up, or one for each rule: classic=PATH,renju=PATH.",
	"powerHelp":  "Play as the bot does at this power, such as 250us or 8ms, if the manager allows that long.",
	"dbHelp":     "The SQLite database, created if need be",
	"serveHelp": "Serve every platform that has a token. This is the default, " +
		"and as such opens the terminal chat if none has.",
}
