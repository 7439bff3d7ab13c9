package compile

func (c *compiler) machines() []unit { return nil }
