SPEECH = ()
TYPED_ONLY = ("agents init",)
