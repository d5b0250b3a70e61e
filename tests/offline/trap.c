// Preloaded into every process of a test: each try at the network is written down, and fails.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int refuse(const char *call, const char *detail) {
    FILE *log = fopen(LOG, "a");
    if (!log) abort();
    fprintf(log, "%s %s\n", call, detail ? detail : "");
    fclose(log);
    errno = ENETUNREACH;
    return -1;
}

static int is_network(const void *address) {
    const struct sockaddr *to = address;
    return to && (to->sa_family == AF_INET || to->sa_family == AF_INET6);
}

int connect(int fd, __CONST_SOCKADDR_ARG to, socklen_t size) {
    return is_network(to.__sockaddr__) ? refuse("connect", 0) : REAL(connect)(fd, to, size);
}

ssize_t sendto(int fd, const void *data, size_t n, int flags, __CONST_SOCKADDR_ARG to,
               socklen_t size) {
    if (is_network(to.__sockaddr__)) return refuse("sendto", 0);
    return REAL(sendto)(fd, data, n, flags, to, size);
}

ssize_t sendmsg(int fd, const struct msghdr *message, int flags) {
    return is_network(message->msg_name) ? refuse("sendmsg", 0) : REAL(sendmsg)(fd, message, flags);
}

// The C library's resolver goes round the calls above.
int getaddrinfo(const char *name, const char *port, const struct addrinfo *hints,
                struct addrinfo **found) {
    refuse("getaddrinfo", name);
    return EAI_FAIL;
}

struct hostent *gethostbyname(const char *name) {
    refuse("gethostbyname", name);
    return NULL;
}
