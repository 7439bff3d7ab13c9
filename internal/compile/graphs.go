package compile

func (c *compiler) graphs() []unit { return nil }
