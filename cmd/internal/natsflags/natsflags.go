// Package natsflags declares the flags and variables by which both programs reach NATS.
package natsflags

import "github.com/alecthomas/kong"

// Access is embedded in a command, whose parser must be given Help. It converts to bot.NATS.
type Access struct {
	URL         string `name:"nats" env:"XOBOT_NATS" group:"Workers" placeholder:"URL" help:"${natsHelp}"`
	Credentials string `name:"nats-creds" env:"XOBOT_NATS_CREDS" group:"Workers" placeholder:"FILE" help:"A NATS creds file."`
	NKey        string `name:"nats-nkey" env:"XOBOT_NATS_NKEY" group:"Workers" placeholder:"FILE" help:"${natsNKeyHelp}"`
	CA          string `name:"nats-ca" env:"XOBOT_NATS_CA" group:"Workers" placeholder:"FILE" help:"${natsCAHelp}"`
	Certificate string `name:"nats-cert" env:"XOBOT_NATS_CERT" group:"Workers" placeholder:"FILE" help:"A client certificate."`
	Key         string `name:"nats-key" env:"XOBOT_NATS_KEY" group:"Workers" placeholder:"FILE" help:"The client certificate's key."`
}

// Help has the help texts that are too long for a struct tag.
var Help = kong.Vars{
	"natsHelp":     "The NATS server where the bot and its workers meet, such as nats://USER:PASSWORD@HOST:4222.",
	"natsNKeyHelp": "A file that holds an nkey seed.",
	"natsCAHelp":   "The authority that signed the server's certificate.",
}
