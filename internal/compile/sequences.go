package compile

func (c *compiler) sequences() []unit { return nil }

func (c *compiler) triggers() {}
