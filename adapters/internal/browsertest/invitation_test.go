package browsertest

import "testing"

func TestAnInvitationCanBeCopiedAndShared(t *testing.T) {
	const link, chooser = "https://t.me/bot?start=code", "https://t.me/share/url?url=code"
	axe, c := readAxe(t), newClub(t)
	c.ann.command("play")
	ann := c.ann.open(phone)
	ann.reads(status, "Waiting")
	evaluate[bool](ann, `import("./invitation.js").then(({showInvitation}) => {
		navigator.clipboard.writeText = async (text) => { window.copied = text; };
		window.open = (address) => { window.opened = address; };
		return showInvitation({text: ¤, shareURL: ¤}) ?? true;
	})`, link, chooser)
	ann.audit(axe, "an invitation")
	ann.press("Share")
	ann.await(`window.opened === ¤`, chooser)
	ann.press("Copy")
	ann.await(`window.copied === ¤`, link)
	ann.reads("#toast", "Copied")
}
