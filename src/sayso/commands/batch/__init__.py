"""The frame of every command that makes files from files, such as doc2md and office-replace.

`inputs` chooses the files and says what is left out, `destinations` says where each output goes,
and `running` does the work, once (`cache`), and keeps one file's error from stopping the rest.
"""
