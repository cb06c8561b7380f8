/* For programs that call MPI themselves. It may come before or after <mpi.h>,
   or without it. */
#ifndef ACCCC_APP_COMMUNICATOR_H
#define ACCCC_APP_COMMUNICATOR_H

#ifdef __cplusplus
extern "C" {
#endif

/* The ranks that run the program: those of MPI_COMM_WORLD but the servers. */
#ifdef MPI_VERSION
MPI_Comm acccc_app_communicator(void);
#else
/* This is Open MPI's MPI_Comm. */
struct ompi_communicator_t *acccc_app_communicator(void);
#endif

#ifdef __cplusplus
}
#endif

#endif
