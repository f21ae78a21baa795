# Process 1 of a sandbox. Its own streams are a socket to the judge. Its arguments are descriptors
# for the command's stdin, stdout and stderr and for a gate, then NAME=VALUE..., "--", the command.
#
# bubblewrap's own process 1 reports "killed by signal 9" and "exit code 137" alike, and this one
# tells them apart. It is in Perl because that starts in a tenth of Python's time.
open my $in, '<&=', shift;
open my $out, '>&=', shift;
open my $err, '>&=', shift;
open my $gate, '<&=', shift;
%ENV = ();
while ((my $setting = shift) ne '--') {
    my ($name, $value) = split /=/, $setting, 2;
    $ENV{$name} = $value;
}

my $command = fork // die "cannot fork: $!\n";
if (!$command) {
    setpgrp;  # it leads its process group, as it would outside
    open STDIN, '<&', $in;
    open STDOUT, '>&', $out;
    open STDERR, '>&', $err;
    sysread $gate, my $go, 1 or exit;
    exec { $ARGV[0] } @ARGV;  # this closes the gate, and the judge starts the clock
    print STDERR "cannot start $ARGV[0]: $!\n";
    exit 127;
}

close $_ for $in, $out, $err, $gate;
syswrite STDOUT, "\0";  # the sandbox is up
while ((my $ended = wait) > 0) {
    syswrite STDOUT, pack 'CC', $? & 127, $? >> 8 if $ended == $command;  # signal, exit code
}
