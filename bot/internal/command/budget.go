package command

import (
	"xobot/bot/internal/quota"
	"xobot/bot/internal/text"
)

// Spend charges the speaker and their room, or gives the budget's refusal: the code "NAME_budget".
func (c *Call) Spend(budget quota.Budget, cost int) error {
	if c.Host.Abilities(c.Chat).Unmetered {
		return nil
	}
	if wait := c.Host.Quotas().Spend(c.Now, budget, quota.Payer{Person: c.Person, Room: c.Room}, cost); wait > 0 {
		return c.Refuse(Code(budget.Name+"_budget"), text.Part("time", c.Duration(wait)))
	}
	return nil
}
