{$I ../lone_thread.inc}
